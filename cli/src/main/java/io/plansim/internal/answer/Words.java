package io.plansim.internal.answer;

import io.plansim.internal.engine.Engine;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.settings.SettingValue;
import io.plansim.internal.text.Ink;
import io.plansim.internal.text.Page;
import io.plansim.internal.words.Phrases;
import java.util.List;
import java.util.stream.Collectors;

/** Phrases that several commands share. */
public final class Words {
  private static final int MOST_NAMED = 9;
  private static final int MOST_PHRASES = 2;

  private Words() {}

  /** The first few names, and how many more there are. */
  static String few(List<String> names) {
    return Phrases.atMost(names, MOST_NAMED);
  }

  /** The first few of some longer phrases. */
  static String brief(List<String> phrases) {
    return Phrases.firstClauses(phrases, MOST_PHRASES);
  }

  public static String queries(long count) {
    return Units.exact(count) + (count == 1 ? " query" : " queries");
  }

  static String by(List<Fact> facts, Engine engine) {
    return facts.equals(engine.facts().strategies())
        ? "strategy"
        : facts.stream().map(Fact::name).collect(Collectors.joining(", "));
  }

  static void refusal(Page page, String lead, Refusal refusal) {
    page.add(Ink.BAD, lead + refusal.code()).line(Position.lineSuffix(refusal.position()));
    page.tab(2).line(refusal.message());
  }

  /** With where it comes from. */
  static String value(SettingValue value) {
    return value.isSet() ? value.readable() + " (" + value.origin() + ")" : "unset";
  }
}

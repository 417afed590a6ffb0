package io.plansim.internal.cli.whatif;

import io.plansim.internal.engine.Engine;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.text.FactText;
import io.plansim.internal.text.Ink;
import io.plansim.internal.text.Page;
import io.plansim.internal.whatif.sweep.Axis;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Phrases that several commands share. */
final class Words {
  private static final int MOST_NAMED = 8;
  private static final int MOST_PHRASES = 2;

  private Words() {}

  /** The first few names, and how many more there are. */
  static String few(List<String> names) {
    int more = names.size() - MOST_NAMED;
    return more <= 1
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, MOST_NAMED)) + " and " + more + " more";
  }

  /** The first few of some longer phrases. */
  static String brief(List<String> phrases) {
    int more = phrases.size() - MOST_PHRASES;
    return more <= 0
        ? String.join("; ", phrases)
        : String.join("; ", phrases.subList(0, MOST_PHRASES)) + "; and " + more + " more";
  }

  static String queries(long count) {
    return Units.exact(count) + (count == 1 ? " query" : " queries");
  }

  /** The exact value, and the rounded one after it if that is easier to read. */
  static String value(Axis axis, long position) {
    if (position == Long.MAX_VALUE || axis.magnitude(position) == Double.MAX_VALUE) {
      return "any larger";
    }
    String exact = axis.text(position);
    String rough = axis.roughly(position);
    return exact.length() > rough.length() + 2 ? exact + " (" + rough + ")" : exact;
  }

  static String facts(Map<String, Object> facts, Collection<String> names) {
    return names.stream()
        .filter(facts::containsKey)
        .map(name -> name + " " + FactText.of(facts.get(name)))
        .collect(Collectors.joining("; "));
  }

  /** The facts in which some of the plans differ; all of them, if none do. */
  static Set<String> telling(List<Map<String, Object>> plans) {
    Set<String> names = new LinkedHashSet<>();
    plans.forEach(facts -> names.addAll(facts.keySet()));
    // A rejected plan has no other fact, which would make every fact differ.
    List<Map<String, Object>> accepted =
        plans.stream().filter(facts -> !isRejected(facts)).toList();
    Set<String> differing = new LinkedHashSet<>(names);
    differing.removeIf(
        name -> accepted.stream().map(facts -> facts.get(name)).distinct().count() < 2);
    return differing.isEmpty() ? names : differing;
  }

  /** What sets one of some plans apart, given their {@link #telling} facts. */
  static String plan(Map<String, Object> facts, Set<String> telling) {
    if (isRejected(facts)) {
      return "rejected: " + facts.get(Fact.ERROR.name());
    }
    String text =
        facts(facts, telling.stream().filter(name -> !name.equals(Fact.ERROR.name())).toList());
    return text.isEmpty() ? "none of these facts" : text;
  }

  static boolean isRejected(Map<String, Object> facts) {
    return !facts.getOrDefault(Fact.ERROR.name(), "none").equals("none");
  }

  static String by(List<Fact> facts, Engine engine) {
    return facts.equals(engine.facts().strategies())
        ? "strategy"
        : facts.stream().map(Fact::name).collect(Collectors.joining(", "));
  }

  static String line(@Nullable Position position) {
    return position == null ? "" : " (line " + position.line() + ")";
  }

  static void refusal(Page page, String lead, Refusal refusal) {
    page.add(Ink.BAD, lead + refusal.code()).line(line(refusal.position()));
    page.tab(2).line(refusal.message());
  }
}

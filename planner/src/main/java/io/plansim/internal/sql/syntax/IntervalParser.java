package io.plansim.internal.sql.syntax;

import io.plansim.internal.input.Position;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Constant;
import io.plansim.internal.sql.syntax.Syntax.Term;
import io.plansim.internal.token.Token;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code INTERVAL 3 DAY}, {@code INTERVAL '3' DAY} and {@code INTERVAL '3 days'}. */
record IntervalParser(SqlCursor in, TermParser terms) {
  private static final Pattern SPELLED =
      Pattern.compile("\\s*+([-+]?[\\d.]++)\\s*+([A-Za-z]++)\\s*+");
  private static final Pattern UNIT =
      Pattern.compile(
          "(?i)(YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|(?:MILLI|MICRO|NANO)?SECOND|DECADE)S?");

  Term interval() {
    Position start = in.next().at();
    Token first = in.peek();
    boolean quoted = first.kind() == Token.Kind.STRING;
    Term amount = quoted ? new Constant(first.at(), in.next().text()) : terms.value();
    Matcher spelled = SPELLED.matcher(quoted ? first.text() : "");
    if (spelled.matches()) {
      return of(start, new Constant(first.at(), spelled.group(1)), spelled.group(2));
    }
    if (spelled.lookingAt()) {
      throw SqlErrors.notModelled(first.at(), "an interval of several units; add them one by one");
    }
    if (!quoted && in.peek().kind() != Token.Kind.WORD) {
      throw in.expected("a unit of time");
    }
    String unit = !quoted || isUnit(in.peek()) ? in.next().text() : "";
    in.skipBrackets();
    if (in.at("TO") && isUnit(in.peek(1))) {
      unit += "_" + in.next().text() + "_" + in.next().text();
      in.skipBrackets();
    }
    return of(start, amount, unit);
  }

  private Term of(Position start, Term amount, String unit) {
    return new Call(in.since(start), Syntax.INTERVAL, amount, new Constant(start, unit(unit)));
  }

  static boolean isUnit(Token word) {
    return word.kind() == Token.Kind.WORD && UNIT.matcher(word.text()).matches();
  }

  /** A unit in upper case and, if it is a common one, in the singular. */
  static String unit(String word) {
    Matcher common = UNIT.matcher(word);
    return (common.matches() ? common.group(1) : word).toUpperCase(Locale.ROOT);
  }
}

package io.plansim.internal.sql;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Regular expressions and LIKE patterns that a query supplies. */
public final class Patterns {
  private static final Limit LENGTH = new Limit("characters in a pattern", 1000);
  private static final Limit STEPS = new Limit("steps in matching a pattern", 1_000_000);

  private Patterns() {}

  public static Pattern regexp(String text, Position at) {
    LENGTH.check(text.length(), at);
    try {
      return Pattern.compile(text, Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      throw new InputException(at, "not a regular expression: " + e.getDescription(), e);
    }
  }

  /** A pattern that matches a whole name as LIKE does. */
  public static Pattern like(String text, Position at) {
    StringBuilder regexp = new StringBuilder("^");
    for (int i = 0; i < text.length(); i++) {
      boolean escaped = text.charAt(i) == '\\' && i + 1 < text.length();
      char next = text.charAt(escaped ? ++i : i);
      if (!escaped && (next == '%' || next == '_')) {
        regexp.append(next == '%' ? ".*" : ".");
      } else {
        regexp.append(next < 128 && !Character.isLetterOrDigit(next) ? "\\" : "").append(next);
      }
    }
    return regexp(regexp.append('$').toString(), at);
  }

  /** Whether the pattern matches anywhere in the name. Runaway backtracking is refused. */
  public static boolean occurs(Pattern pattern, String name, Position at) {
    return occurs(pattern, name, steps -> STEPS.check(steps, at));
  }

  /** The same, where {@code meter} is told the steps so far after each, and may refuse more. */
  public static boolean occurs(Pattern pattern, String name, LongConsumer meter) {
    return pattern.matcher(new Metered(name, meter)).find();
  }

  private static final class Metered implements CharSequence {
    private final String text;
    private final LongConsumer meter;
    private long steps;

    Metered(String text, LongConsumer meter) {
      this.text = text;
      this.meter = meter;
    }

    @Override
    public char charAt(int index) {
      meter.accept(++steps);
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}

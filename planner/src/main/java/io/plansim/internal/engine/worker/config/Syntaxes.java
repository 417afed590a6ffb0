package io.plansim.internal.engine.worker.config;

import io.plansim.internal.engine.worker.duckdb.release.Rules;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.settings.BadValue;
import io.plansim.internal.settings.ValueSyntax;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values that are neither a number, a flag nor a choice. They are spelled as in TOML. */
final class Syntaxes {
  private static final Pattern NAMES =
      Pattern.compile("\\[\\s*+(?:(?:\"(?:[^\"\\\\]|\\\\.)*+\"|'[^']*+')\\s*+,?\\s*+)*+]");
  private static final Pattern TWO_FIELDS =
      Pattern.compile(
          "\\{\\s*\"?(secs|nanos)\"?\\s*[=:]\\s*(\\d{1,18})\\s*,"
              + "\\s*\"?(secs|nanos)\"?\\s*[=:]\\s*(\\d{1,18})\\s*}");
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  static final ValueSyntax STRING = ValueSyntax.anyText("string");
  static final ValueSyntax TABLE = text("object", value -> value.startsWith("{"), "a table");
  static final ValueSyntax NAME_LIST =
      text("list", NAMES.asMatchPredicate(), "an array of names, such as [\"sales\", \"eu\"]");
  static final ValueSyntax OPTIMIZERS =
      new ValueSyntax("string", Syntaxes::checkOptimizers, code -> "");
  static final ValueSyntax TIME_ZONE =
      text(
          "string",
          name -> name.equals("UTC") || ZoneId.getAvailableZoneIds().contains(name),
          "a time zone name, such as Europe/Berlin");
  static final ValueSyntax DURATION =
      text(
          "duration",
          Syntaxes::isDuration,
          "a time above zero, as a table such as { secs = 600, nanos = 0 }");

  private Syntaxes() {}

  private static ValueSyntax text(String type, Predicate<String> isValid, String expected) {
    return new ValueSyntax(
        type,
        value -> {
          if (!isValid.test(value)) {
            throw new BadValue("expected " + expected);
          }
          return 0;
        },
        code -> "");
  }

  private static long checkOptimizers(String value) {
    List<String> known = Rules.optimizers();
    for (String name : Rules.namesIn(value)) {
      if (!known.contains(name)) {
        throw new BadValue("DuckDB has no optimizer named " + name + Nearest.hint(name, known));
      }
    }
    return 0;
  }

  private static boolean isDuration(String value) {
    Matcher fields = TWO_FIELDS.matcher(value);
    if (!fields.matches() || fields.group(1).equals(fields.group(3))) {
      return false;
    }
    boolean secondsFirst = fields.group(1).equals("secs");
    long seconds = Long.parseLong(fields.group(secondsFirst ? 2 : 4));
    long nanos = Long.parseLong(fields.group(secondsFirst ? 4 : 2));
    return nanos < NANOS_PER_SECOND && seconds + nanos > 0;
  }
}

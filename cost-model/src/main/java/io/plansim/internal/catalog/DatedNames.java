package io.plansim.internal.catalog;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The dates in the names of daily, hourly or monthly tables. */
public final class DatedNames {
  private static final String YEAR = "(?:19|20)\\d\\d";
  private static final String MONTH = "(?:0[1-9]|1[0-2])";
  private static final String DAY = "(?:0[1-9]|[12]\\d|3[01])";
  private static final String TIME = "[T_ /-]?\\d\\d(?:[:-]?\\d\\d){0,2}Z?";
  private static final Pattern ANY_DATE =
      Pattern.compile(
          "(?<!\\d)(?:"
              + String.join(
                  "|",
                  YEAR + "[-_./]?" + MONTH + "(?:[-_./]?" + DAY + "(?:" + TIME + ")?)?",
                  YEAR + "[-_]?[WQ]\\d\\d?",
                  DAY + "[-_.]" + MONTH + "[-_.]" + YEAR,
                  "(?<=[/_=])" + YEAR,
                  "1\\d{9}(?:\\d{3})?")
              + ")(?!\\d)");
  private static final Pattern A_DAY =
      Pattern.compile("(?<!\\d)(" + YEAR + ")([-_./]?)(" + MONTH + ")\\2(" + DAY + ")(?!\\d)");

  private DatedNames() {}

  /** The text with a {@code *} for each date, time or Unix timestamp. */
  public static String masked(String text) {
    return ANY_DATE.matcher(text).replaceAll("*");
  }

  /** The last day that a text names, with its year first. */
  public static Optional<LocalDate> dayIn(String text) {
    try {
      return lastDay(text)
          .map(
              day ->
                  LocalDate.of(
                      Integer.parseInt(day.group(1)),
                      Integer.parseInt(day.group(3)),
                      Integer.parseInt(day.group(4))));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** A name that has a day, for another day. */
  public static String onDay(String name, LocalDate other) {
    MatchResult day = lastDay(name).orElseThrow();
    return name.substring(0, day.start())
        + other.toString().replace("-", day.group(2))
        + name.substring(day.end());
  }

  private static Optional<MatchResult> lastDay(String text) {
    return A_DAY.matcher(text).results().reduce((earlier, later) -> later);
  }
}

package io.plansim.internal.importer.sheet;

import com.google.common.base.Strings;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A way of writing numbers or dates. Where several fit a column alike, the first is taken. */
enum Notation {
  NUMBER("(?i)[-+]?((\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?|nan|inf|infinity)"),
  DECIMAL_COMMA("(?i)[-+]?(\\d+|[1-9]\\d{0,2}(([.\\h'])\\d{3})(\\3\\d{3})*+)(,\\d+)?(e[-+]?\\d+)?"),
  GROUPED_DIGITS("[-+]?(\\d+|[1-9]\\d{0,2}(([,\\h'])\\d{3})(\\3\\d{3})*+)(\\.\\d+)?"),
  YEAR_FIRST("(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)" + Notation.TIME),
  DAY_FIRST("(?<day>\\d\\d?)[-/.](?<month>\\d\\d?)[-/.](?<year>\\d{4})" + Notation.TIME),
  MONTH_FIRST("(?<month>\\d\\d?)[-/](?<day>\\d\\d?)[-/](?<year>\\d{4})" + Notation.TIME),
  MONTH_NAME("(?<day>\\d\\d?)[- ](?<month>\\p{Alpha}{3,9})[- ](?<year>\\d{4})" + Notation.TIME);

  private static final String TIME =
      "([ T](?<hour>\\d\\d?)(?<minute>:\\d\\d)(?<rest>:\\d\\d[-+.:\\dZ]*+)?)?";
  private static final Pattern GROUP_MARK = Pattern.compile("[\\h']");
  private static final int LONGEST = 64;

  @SuppressWarnings("ImmutableEnumChecker") // A pattern is immutable.
  private final Pattern form;

  Notation(String form) {
    this.form = Pattern.compile(form);
  }

  boolean isNumber() {
    return compareTo(YEAR_FIRST) < 0;
  }

  static boolean anyFits(String cell) {
    return Stream.of(values()).anyMatch(notation -> notation.plain(cell) != null);
  }

  /** The value as 1234.5 or 2024-01-31 09:00:00; null if the cell is not in this notation. */
  @Nullable String plain(String cell) {
    Matcher match = form.matcher(cell);
    if (cell.length() > LONGEST || !match.matches()) {
      return null;
    }
    return switch (this) {
      case NUMBER -> cell;
      case DECIMAL_COMMA ->
          GROUP_MARK.matcher(cell).replaceAll("").replace(".", "").replace(',', '.');
      case GROUPED_DIGITS -> GROUP_MARK.matcher(cell).replaceAll("").replace(",", "");
      default -> moment(match);
    };
  }

  private static @Nullable String moment(Matcher match) {
    try {
      LocalDate day =
          LocalDate.of(
              Integer.parseInt(match.group("year")),
              month(match.group("month")),
              Integer.parseInt(match.group("day")));
      return match.group("hour") == null
          ? day.toString()
          : day
              + " "
              + Strings.padStart(match.group("hour"), 2, '0')
              + match.group("minute")
              + Objects.requireNonNullElse(match.group("rest"), ":00");
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  /** 0 if there is none. */
  private static int month(String written) {
    if (Character.isDigit(written.charAt(0))) {
      return Integer.parseInt(written);
    }
    String start = written.toUpperCase(Locale.ROOT);
    return Stream.of(Month.values())
        .filter(month -> month.name().startsWith(start))
        .mapToInt(Month::getValue)
        .findFirst()
        .orElse(0);
  }
}

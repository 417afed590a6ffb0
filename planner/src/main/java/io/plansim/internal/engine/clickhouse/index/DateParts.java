package io.plansim.internal.engine.clickhouse.index;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.clickhouse.index.KeyType.Kind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.logical.analysis.ConstantValues;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** ClickHouse's functions of one date or time. All times are taken as in one zone. */
final class DateParts {
  /**
   * @param period the function rises only while this stays the same; null if it always rises
   */
  record Part(
      Kind result,
      Function<LocalDateTime, Object> value,
      @Nullable Function<LocalDateTime, Object> period) {}

  private static final Map<String, Part> BY_NAME = new HashMap<>();
  private static final LocalDate FIRST_MONDAY = LocalDate.of(1970, 1, 5);
  private static final Map<String, Long> SECONDS =
      Map.of("SECOND", 1L, "MINUTE", 60L, "HOUR", 3600L, "DAY", Bound.SECONDS_PER_DAY);
  private static final Map<String, Long> MONTHS = Map.of("MONTH", 1L, "QUARTER", 3L, "YEAR", 12L);

  static {
    for (String unit : List.of("Year", "Quarter", "Month", "Day", "Hour", "Minute", "Second")) {
      start("toStartOf" + unit, 1, unit);
    }
    start("toMonday", 1, "Week");
    start("toStartOfFiveMinutes", 5, "Minute");
    start("toStartOfFiveMinute", 5, "Minute");
    start("toStartOfTenMinutes", 10, "Minute");
    start("toStartOfFifteenMinutes", 15, "Minute");
    start("timeSlot", 30, "Minute");
    BY_NAME.put(
        "toStartOfWeek",
        new Part(
            Kind.DATE,
            time -> time.toLocalDate().with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY)),
            null));
    BY_NAME.put(
        "toLastDayOfMonth",
        new Part(
            Kind.DATE, time -> time.toLocalDate().with(TemporalAdjusters.lastDayOfMonth()), null));
    count("YEAR", LocalDateTime::getYear, "");
    count("toISOYear", time -> time.get(IsoFields.WEEK_BASED_YEAR), "");
    count("toYYYYMM", DateParts::yearAndMonth, "");
    count("toYYYYMMDD", time -> yearAndMonth(time) * 100 + time.getDayOfMonth(), "");
    count("toUnixTimestamp", time -> time.toEpochSecond(ZoneOffset.UTC), "");
    count("toRelativeDayNum", time -> time.toLocalDate().toEpochDay(), "");
    count(
        "toRelativeWeekNum",
        time -> (time.toLocalDate().toEpochDay() + 8 - time.getDayOfWeek().getValue()) / 7,
        "");
    count("toRelativeYearNum", LocalDateTime::getYear, "");
    count("toRelativeHourNum", time -> time.toEpochSecond(ZoneOffset.UTC) / 3600, "");
    count("toRelativeMinuteNum", time -> time.toEpochSecond(ZoneOffset.UTC) / 60, "");
    count("toUnixTimestamp64Milli", time -> time.toInstant(ZoneOffset.UTC).toEpochMilli(), "");
    count(
        "toYYYYMMDDhhmmss",
        time ->
            (yearAndMonth(time) * 100 + time.getDayOfMonth()) * 1_000_000
                + time.getHour() * 10_000L
                + time.getMinute() * 100L
                + time.getSecond(),
        "");
    BY_NAME.put(
        "toISOWeek",
        new Part(
            Kind.INTEGER,
            time -> BigDecimal.valueOf(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
            time -> time.get(IsoFields.WEEK_BASED_YEAR)));
    count("toRelativeMonthNum", time -> time.getYear() * 12L + time.getMonthValue(), "");
    count("QUARTER", time -> time.get(IsoFields.QUARTER_OF_YEAR), "YEAR");
    count("MONTH", LocalDateTime::getMonthValue, "YEAR");
    count("toDayOfYear", LocalDateTime::getDayOfYear, "YEAR");
    count("DAY", LocalDateTime::getDayOfMonth, "MONTH");
    count("toDayOfWeek", time -> time.getDayOfWeek().getValue(), "WEEK");
    count("HOUR", LocalDateTime::getHour, "DAY");
    count("MINUTE", LocalDateTime::getMinute, "HOUR");
    count("SECOND", LocalDateTime::getSecond, "MINUTE");
  }

  private DateParts() {}

  /** The function that a call is, whose other arguments are constants; null if it is none. */
  static @Nullable Part of(Call call) {
    List<Expr> args = call.args();
    if (call.name().equals("dateTrunc") && args.size() > 1 && call.arg(0) instanceof Literal unit) {
      return startOf(1, String.valueOf(unit.value()));
    }
    if (call.name().equals("toStartOfInterval") && args.size() > 1) {
      return call.arg(1) instanceof Call span
              && span.args().size() == 2
              && span.arg(0) instanceof Literal amount
              && span.arg(1) instanceof Literal unit
              && ConstantValues.cast(amount.value(), ColumnType.INT32) instanceof BigDecimal count
              && count.signum() > 0
          ? startOf(count.intValue(), String.valueOf(unit.value()))
          : null;
    }
    Optional<BigDecimal> mode =
        args.stream()
            .skip(1)
            .flatMap(
                arg ->
                    arg instanceof Literal given && given.value() instanceof BigDecimal number
                        ? Stream.of(number)
                        : Stream.empty())
            .findFirst();
    if (mode.isPresent() && mode.get().signum() != 0) {
      return call.name().equals("toStartOfWeek")
          ? BY_NAME.get(mode.get().intValue() % 2 == 1 ? "toMonday" : "toStartOfWeek")
          : null;
    }
    return BY_NAME.get(call.name());
  }

  private static @Nullable Part startOf(long count, String written) {
    String unit = written.toUpperCase(Locale.ROOT);
    Long seconds = SECONDS.get(unit);
    Long months = MONTHS.get(unit);
    if (count <= 0) {
      return null;
    }
    if (seconds != null) {
      return new Part(
          Kind.TIME,
          time ->
              LocalDateTime.ofEpochSecond(
                  down(time.toEpochSecond(ZoneOffset.UTC), count * seconds), 0, ZoneOffset.UTC),
          null);
    }
    if (months != null) {
      LocalDate origin = LocalDate.of(unit.equals("YEAR") ? 0 : 1900, 1, 1);
      return new Part(
          Kind.DATE,
          time ->
              origin.plusMonths(
                  down(
                      ChronoUnit.MONTHS.between(origin, time.toLocalDate().withDayOfMonth(1)),
                      count * months)),
          null);
    }
    return unit.equals("WEEK")
        ? new Part(
            Kind.DATE,
            time ->
                FIRST_MONDAY.plusDays(
                    down(ChronoUnit.DAYS.between(FIRST_MONDAY, time.toLocalDate()), count * 7)),
            null)
        : null;
  }

  private static long down(long value, long multipleOf) {
    return value - Math.floorMod(value, multipleOf);
  }

  private static long yearAndMonth(LocalDateTime time) {
    return time.getYear() * 100L + time.getMonthValue();
  }

  private static void start(String name, int count, String unit) {
    BY_NAME.put(name, requireNonNull(startOf(count, unit)));
  }

  private static void count(String name, ToLongFunction<LocalDateTime> value, String risesWithin) {
    Part period = startOf(1, risesWithin);
    BY_NAME.put(
        name,
        new Part(
            Kind.INTEGER,
            time -> BigDecimal.valueOf(value.applyAsLong(time)),
            period == null ? null : period.value()));
  }
}

package io.plansim.internal.engine.worker.duckdb.bounds;

import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The units of {@code date_trunc}. */
public enum DateUnit {
  YEAR(ChronoUnit.YEARS),
  QUARTER(IsoFields.QUARTER_YEARS),
  MONTH(ChronoUnit.MONTHS),
  WEEK(ChronoUnit.WEEKS),
  DAY(ChronoUnit.DAYS),
  HOUR(ChronoUnit.HOURS),
  MINUTE(ChronoUnit.MINUTES),
  SECOND(ChronoUnit.SECONDS);

  @SuppressWarnings("ImmutableEnumChecker") // The JDK's units are enums.
  private final TemporalUnit length;

  DateUnit(TemporalUnit length) {
    this.length = length;
  }

  /** In the singular or the plural; null for a unit that is not modelled. */
  public static @Nullable DateUnit named(String name) {
    return Stream.of(values())
        .filter(unit -> name.equalsIgnoreCase(unit.name()) || name.equalsIgnoreCase(unit + "s"))
        .findFirst()
        .orElse(null);
  }

  public boolean isUnderADay() {
    return length.isTimeBased();
  }

  public LocalDateTime startOf(LocalDateTime moment) {
    LocalDateTime day = moment.truncatedTo(ChronoUnit.DAYS);
    return switch (this) {
      case YEAR -> day.withDayOfYear(1);
      case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
      case MONTH -> day.withDayOfMonth(1);
      case WEEK -> day.with(DayOfWeek.MONDAY);
      default -> moment.truncatedTo(length);
    };
  }

  public LocalDateTime after(LocalDateTime start) {
    return start.plus(1, length);
  }
}

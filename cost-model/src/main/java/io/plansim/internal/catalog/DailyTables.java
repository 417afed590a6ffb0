package io.plansim.internal.catalog;

import io.plansim.internal.number.Units;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the days that a script reads and that a catalog is too old to have. */
public final class DailyTables {
  /** A catalog that is older than this tells nothing of today's tables. */
  private static final int MOST_DAYS_BEHIND = 366;

  private DailyTables() {}

  /** The day that a script runs for: the latest that its parameters name. */
  public static Optional<LocalDate> runDay(Collection<String> values) {
    return values.stream()
        .flatMap(value -> DatedNames.dayIn(value).stream())
        .max(Comparator.naturalOrder());
  }

  /**
   * What a range takes past the last of a directory's tables.
   *
   * @param standIns copies of the last tables, under the names of the missing ones up to the run's
   *     day
   */
  public record Gap(String lastListed, List<Table> standIns) {
    public String message(String directory) {
      String effect =
          standIns.isEmpty()
              ? "it is planned on the tables that the catalog has"
              : Units.count(standIns.size(), "later table")
                  + (standIns.size() == 1 ? " is" : " are")
                  + " taken to be like it";
      return "the range of %s runs past the catalog's last table, %s; %s"
          .formatted(directory, lastListed, effect);
    }
  }

  /**
   * Empty if the range ends within the catalog.
   *
   * @param children the directory's tables, by the names that the range tests
   * @param most the range's last name; empty if it has none
   */
  public static Optional<Gap> pastTheEnd(
      NavigableMap<String, Table> children,
      Predicate<String> takes,
      String most,
      Optional<LocalDate> runDay) {
    NavigableMap<LocalDate, List<String>> days = lastTwoDays(children);
    Optional<Period> step = step(days);
    if (step.isEmpty()) {
      return children.descendingKeySet().stream()
          .filter(name -> name.matches("\\d.*"))
          .findFirst()
          .filter(
              last ->
                  most.length() == last.length()
                      && most.matches("\\d.*")
                      && most.compareTo(last) > 0)
          .map(last -> new Gap(last, List.of()));
    }
    LocalDate lastDay = days.lastKey();
    // The last day of hourly tables may not be whole.
    List<String> model =
        Collections.max(days.descendingMap().values(), Comparator.comparingInt(List::size));
    LocalDate horizon = lastDay.plusDays(MOST_DAYS_BEHIND);
    LocalDate end = runDay.orElse(DatedNames.dayIn(most).orElse(lastDay));
    List<Table> missing = new ArrayList<>();
    String lastListed = days.lastEntry().getValue().get(0);
    for (LocalDate day = lastDay;
        !day.isAfter(end) && !day.isAfter(horizon);
        day = day.plus(step.get())) {
      for (String name : model) {
        String later = DatedNames.onDay(name, day);
        if (later.compareTo(lastListed) > 0 && takes.test(later)) {
          missing.add(onDay(Objects.requireNonNull(children.get(name)), day));
        }
      }
    }
    missing.sort(Comparator.comparing(Table::name));
    return Optional.of(
            new Gap(lastListed, runDay.isPresent() && !end.isAfter(horizon) ? missing : List.of()))
        .filter(any -> !missing.isEmpty());
  }

  /** The first of a directory's daily tables, if a range starts on a day before it. */
  public static Optional<String> firstAfter(String least, NavigableMap<String, Table> children) {
    Optional<LocalDate> start = DatedNames.dayIn(least);
    Period step = step(lastTwoDays(children)).orElse(Period.ofDays(1));
    return children.keySet().stream()
        .filter(name -> DatedNames.dayIn(name).isPresent())
        .findFirst()
        .filter(
            first ->
                start.isPresent()
                    && !start.get().isAfter(DatedNames.dayIn(first).orElseThrow().minus(step)));
  }

  /** For a table of the run's day or before, the latest earlier one, if the catalog ends there. */
  public static Optional<Table> lastBefore(
      String path, Optional<LocalDate> runDay, Function<String, Optional<Table>> catalog) {
    Optional<LocalDate> wanted = DatedNames.dayIn(path);
    if (wanted.isEmpty() || runDay.isEmpty()) {
      return Optional.empty();
    }
    return Stream.iterate(runDay.get(), day -> day.minusDays(1))
        .limit(MOST_DAYS_BEHIND)
        .flatMap(day -> catalog.apply(DatedNames.onDay(path, day)).stream())
        .findFirst()
        .filter(
            last ->
                !wanted.get().isAfter(runDay.get())
                    && DatedNames.dayIn(last.name()).orElseThrow().isBefore(wanted.get()));
  }

  /** A copy of a dated table for another day. */
  public static Table onDay(Table table, LocalDate day) {
    return table.toBuilder().name(DatedNames.onDay(table.name(), day)).build();
  }

  /** The names of each, the latest first. */
  private static NavigableMap<LocalDate, List<String>> lastTwoDays(
      NavigableMap<String, Table> children) {
    NavigableMap<LocalDate, List<String>> days = new TreeMap<>();
    for (String name : children.descendingKeySet()) {
      Optional<LocalDate> day = DatedNames.dayIn(name);
      if (day.isPresent() && days.size() == 2 && !days.containsKey(day.get())) {
        break;
      }
      day.ifPresent(found -> days.computeIfAbsent(found, first -> new ArrayList<>()).add(name));
    }
    return days;
  }

  /** A week or a month if the last two are that far apart, and else a day. */
  private static Optional<Period> step(NavigableMap<LocalDate, List<String>> days) {
    if (days.isEmpty()) {
      return Optional.empty();
    }
    Period between = Period.between(days.firstKey(), days.lastKey());
    return Optional.of(
        between.equals(Period.ofWeeks(1)) || between.equals(Period.ofMonths(1))
            ? between
            : Period.ofDays(1));
  }
}

package io.plansim.internal.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Tables that grow together, as the days of one log do; or one table alone.
 *
 * @param name of one table, its own; of several, their directory or a pattern with a {@code *}
 */
public record TableGroup(String name, List<Table> tables) {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern NUMBERED = Pattern.compile("(?<=/)\\d+$");

  public static TableGroup of(Table table) {
    return new TableGroup(table.qualifiedName(), List.of(table));
  }

  /**
   * Parts the tables of a query. Those belong together whose names differ only in a date, and those
   * that it reads as one input if they lie in one directory or are numbered.
   *
   * @param inputs the lists of several tables that the query reads as one
   */
  public static List<TableGroup> among(List<Table> tables, List<List<Table>> inputs) {
    Map<Table, String> patterns = new HashMap<>();
    for (List<Table> input : inputs) {
      sharedPattern(input)
          .ifPresent(pattern -> input.forEach(table -> patterns.putIfAbsent(table, pattern)));
    }
    Map<String, List<Table>> byPattern = new LinkedHashMap<>();
    for (Table table : tables) {
      String dated = seriesOf(table);
      String pattern =
          dated.equals(table.qualifiedName()) ? patterns.getOrDefault(table, dated) : dated;
      byPattern.computeIfAbsent(pattern, unseen -> new ArrayList<>()).add(table);
    }
    return byPattern.entrySet().stream()
        .map(
            group ->
                group.getValue().size() == 1
                    ? of(group.getValue().get(0))
                    : new TableGroup(group.getKey(), List.copyOf(group.getValue())))
        .toList();
  }

  /** A name that a table shares with the other days of its series. */
  public static String seriesOf(Table table) {
    return NUMBERED.matcher(DatedNames.masked(table.qualifiedName())).replaceFirst("*");
  }

  private static Optional<String> sharedPattern(List<Table> input) {
    return shared(input, name -> name.substring(0, name.lastIndexOf('/') + 1) + "*")
        .filter(directory -> directory.contains("/"))
        .or(() -> shared(input, name -> DIGITS.matcher(name).replaceAll("*")));
  }

  private static Optional<String> shared(List<Table> tables, UnaryOperator<String> pattern) {
    List<String> patterns =
        tables.stream().map(Table::qualifiedName).map(pattern).distinct().limit(2).toList();
    return patterns.size() == 1 ? Optional.of(patterns.get(0)) : Optional.empty();
  }

  /** Hashes the name alone, so that thousands of tables are a cheap map key. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }
}

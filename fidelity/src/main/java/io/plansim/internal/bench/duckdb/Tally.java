package io.plansim.internal.bench.duckdb;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The outcomes of a differential run. */
public final class Tally {
  /** The queries with some number of tables. */
  static final class Group {
    int queries;
    int agreed;

    double agreement() {
      return (double) agreed / Math.max(1, queries);
    }

    @Override
    public String toString() {
      return String.format(
          Locale.ROOT, "%d of %d agree on every fact (%.1f%%)", agreed, queries, 100 * agreement());
    }
  }

  final Group upToTwoTables = new Group();
  final Group moreTables = new Group();
  private final List<String> differences = new ArrayList<>();
  private final Map<String, Integer> leftOut = new TreeMap<>();
  private final Map<String, Integer> memory = new TreeMap<>();

  /** The facts that differ, under a heading; empty if none does. */
  public static String difference(
      String heading, Map<String, ? extends @Nullable Object> real, Map<String, Object> predicted) {
    StringBuilder lines = new StringBuilder();
    real.forEach(
        (fact, value) -> {
          if (!Objects.equals(value, predicted.get(fact))) {
            lines.append(
                "  " + fact + ": the engine " + value + ", plansim " + predicted.get(fact) + "\n");
          }
        });
    return lines.isEmpty() ? "" : heading + lines;
  }

  /** An empty difference is an agreement. */
  public void compared(int tables, String difference) {
    Group group = tables <= 2 ? upToTwoTables : moreTables;
    group.queries++;
    if (difference.isEmpty()) {
      group.agreed++;
    } else {
      differences.add(difference);
    }
  }

  /** Counts how a query's memory outcome was compared, or why it was not. */
  void memory(String outcome) {
    memory.merge(outcome, 1, Integer::sum);
  }

  public void leftOut(String reason) {
    leftOut.merge(reason, 1, Integer::sum);
  }

  public boolean meetsTargets() {
    return upToTwoTables.agreement() >= 0.99 && moreTables.agreement() >= 0.9;
  }

  public String report() {
    StringBuilder text = new StringBuilder(String.join("", differences));
    leftOut.forEach((reason, count) -> text.append(count + " left out. " + reason + "\n"));
    text.append("One or two tables: ").append(upToTwoTables).append('\n');
    text.append("Three to six tables: ")
        .append(moreTables)
        .append(memory.isEmpty() ? "\n" : "\nMemory:\n");
    memory.forEach(
        (outcome, count) -> text.append(String.format(Locale.ROOT, "%6d  %s\n", count, outcome)));
    return text.toString();
  }
}

package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.engine.worker.duckdb.scan.ValueCount;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An operator, and the distinct counts that DuckDB holds for it. */
record Belief(SizedOperator operator, List<Count> counts) {
  private static final int KEYS_WORTH_AN_INDEX = 64;

  /** One column's count; {@code column} is -1 where only its place in the list tells. */
  record Count(int column, ValueCount values) {}

  /** How a count is looked up: by its place in the list, or if that is -1 by its column. */
  record CountKey(int column, int place) {}

  long rows() {
    return operator.believedRows();
  }

  @Nullable ValueCount find(CountKey key) {
    if (key.place() >= 0) {
      return key.place() < counts.size() ? counts.get(key.place()).values() : null;
    }
    for (Count count : counts) {
      if (count.column() == key.column()) {
        return count.values();
      }
    }
    return null;
  }

  ValueCount orRows(CountKey key) {
    ValueCount found = find(key);
    return found == null ? ValueCount.ofRows(rows()) : found;
  }

  /** As {@link #orRows}, for so many keys that an index may pay. */
  Function<CountKey, ValueCount> lookUpOf(int keys) {
    if (keys < KEYS_WORTH_AN_INDEX) {
      return this::orRows;
    }
    Map<Integer, ValueCount> byColumn = new HashMap<>();
    counts.forEach(count -> byColumn.putIfAbsent(count.column(), count.values()));
    return key ->
        key.place() >= 0
            ? orRows(key)
            : byColumn.getOrDefault(key.column(), ValueCount.ofRows(rows()));
  }

  static List<Count> concat(List<Belief> parts) {
    if (parts.size() == 1) {
      return parts.get(0).counts;
    }
    List<Count> all = new ArrayList<>();
    parts.forEach(part -> all.addAll(part.counts));
    return all;
  }
}

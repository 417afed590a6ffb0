package io.plansim.internal.engine.clickhouse.read;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.FINAL;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.LAZY_FINAL;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MAX_BYTES_FOR_LAZY_FINAL;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MAX_ROWS_FOR_LAZY_FINAL;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MIN_LAZY_FINAL_RATIO;
import static io.plansim.internal.plan.Measure.BYTES;
import static io.plansim.internal.plan.Measure.COUNT;
import static io.plansim.internal.plan.Relation.AT_LEAST;
import static io.plansim.internal.plan.Relation.AT_MOST;
import static io.plansim.internal.plan.Relation.BELOW;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.clickhouse.read.PartLayout.Selection;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.estimate.Estimator;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.plan.Measure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * How FINAL finds the latest rows. The lazy way first collects the keys that pass the filter, and
 * then merges only the granules that hold one; whether that pays is found out at run time.
 */
final class LazyFinal {
  private static final String MERGE = "merge";
  private static final String SKIPPED = "skipped";
  private static final String LAZY = "lazy";
  private static final String FALLBACK = "lazy-fallback";
  private static final DecisionKind KIND = DecisionKind.strategy("FINAL");

  /** A hash set is between a quarter and half full. */
  private static final double SET_BYTES_PER_KEY_BYTE = 3;

  private static final Condition IS_REPLACING =
      Condition.of(
          "{0} is a ReplacingMergeTree with a sort key",
          "{0} is no ReplacingMergeTree with a sort key");
  private static final Condition IS_FILTERED =
      Condition.of("{0} has a filter", "{0} has no filter");
  private static final Condition PARTS_OVERLAP =
      Condition.of("parts overlap in key range", "no two parts overlap in key range");
  private static final Comparison FEW_KEYS =
      Comparison.of(COUNT, "keys that pass the filter", BELOW, MAX_ROWS_FOR_LAZY_FINAL);
  private static final Comparison SMALL_SET =
      Comparison.of(BYTES, "their set", AT_MOST, MAX_BYTES_FOR_LAZY_FINAL);
  private static final Comparison DROPS_ENOUGH =
      Comparison.of(Measure.NUMBER, "share of granules dropped", AT_LEAST, MIN_LAZY_FINAL_RATIO);

  private final SizedAccess read;
  private final boolean replacing;
  private final long keys;
  private final long setBytes;
  private final long total;
  private final long kept;
  private final double sawtooth;

  LazyFinal(SizedAccess read, Estimate stored, Estimate filtered) {
    this.read = read;
    int[] key =
        read.table().sortColumns().stream()
            .mapToInt(read.table()::columnIndex)
            .filter(index -> index >= 0)
            .toArray();
    this.replacing =
        read.access().engine == TableEngine.REPLACING_MERGE_TREE
            && !read.table().sortedBy().isEmpty();
    double values = 1;
    double width = 0;
    for (int column : key) {
      values *= (double) read.size().distinct(column).orElse(read.size().rows());
      width += (double) read.size().columnBytes(column) / Math.max(1, stored.rows());
    }
    this.keys =
        Math.round(Math.min(values, stored.rows()) * filtered.rows() / Math.max(1, stored.rows()));
    this.setBytes = Math.round((double) keys * width * SET_BYTES_PER_KEY_BYTE);
    List<PartLayout> parts = overlapping(read.granules().selections());
    this.total = Granules.of(parts, 1, read.access().keyRanges).count();
    long inRange = key.length == 0 ? total : Granules.of(parts, 1, passingKeys(key[0])).count();
    double passing = new Estimator(read.sizes()).selectivity(stored, read.access().scatteredFilter);
    this.kept =
        Math.round(
            (double) inRange * (1 - Math.pow(1 - passing, (double) PartLayout.GRANULE_ROWS)));
    // Both counts are whole granules of each part, so their ratio jumps as the table grows.
    this.sawtooth =
        total == 0 ? 0 : read.sizes().closeCalls().shift(4.0 * parts.size() / (double) total);
  }

  /** Parts that the catalog does not list have disjoint keys. */
  private List<PartLayout> overlapping(List<Selection> selections) {
    List<PartLayout> parts =
        selections.stream()
            .map(Selection::part)
            .sorted(Comparator.comparingDouble(PartLayout::min))
            .toList();
    List<PartLayout> found = new ArrayList<>();
    double reached = Double.NaN;
    for (int i = 0; i < parts.size() && !read.table().parts().isEmpty(); i++) {
      PartLayout part = parts.get(i);
      if (part.min() <= reached || (i + 1 < parts.size() && parts.get(i + 1).min() <= part.max())) {
        found.add(part);
      }
      reached = i == 0 ? part.max() : Math.max(reached, part.max());
    }
    return found;
  }

  /** A range of a clustered column is the same share of the key's range. */
  private Ranges passingKeys(int keyColumn) {
    Ranges passing = read.access().keyRanges;
    PartLayout key = PartLayout.spanning(read.size(), keyColumn, 1, 1);
    for (TableAccess.ClusteredRange range : read.access().clusteredRanges) {
      PartLayout column = PartLayout.spanning(read.size(), range.column(), 1, 1);
      if (key.hasBounds() && column.hasBounds()) {
        passing =
            passing.intersect(
                Ranges.union(
                    range.ranges().list().stream()
                        .map(values -> column.mapOnto(key, values))
                        .toList()));
      }
    }
    return passing;
  }

  String choose(Reasons why) {
    why.deciding(KIND, read.access().scan.alias(), null).trying(LAZY);
    String choice = choice(why);
    why.chose(choice);
    why.fact(FINAL, choice);
    return choice;
  }

  private String choice(Reasons why) {
    if (!why.on(LAZY_FINAL)
        || !why.check(IS_REPLACING, replacing)
        || !why.check(IS_FILTERED, read.access().isFiltered())) {
      return MERGE;
    }
    if (read.table().parts().isEmpty()) {
      why.assumed(
          "parts are taken not to overlap; list them in the catalog with their min and max");
    }
    if (!why.check(PARTS_OVERLAP, total > 0)) {
      return SKIPPED;
    }
    why.estimated("decided at run time, from the keys that really pass the filter");
    if (keepsSetSmall(why) && dropsEnough(why)) {
      return LAZY;
    }
    why.trying(FALLBACK).remark("it merges all granules after all, and has paid for one more scan");
    return FALLBACK;
  }

  private boolean keepsSetSmall(Reasons why) {
    return (why.traced(why.get(MAX_ROWS_FOR_LAZY_FINAL) == 0) || why.holds(FEW_KEYS, keys))
        && (why.traced(why.get(MAX_BYTES_FOR_LAZY_FINAL) == 0) || why.holds(SMALL_SET, setBytes));
  }

  private boolean dropsEnough(Reasons why) {
    // The engine compares 32-bit floats.
    float dropped = 1 - (float) kept / (float) total + (float) sawtooth;
    boolean enough =
        why.holdsAsDouble(DROPS_ENOUGH, dropped, (float) why.get(MIN_LAZY_FINAL_RATIO));
    if (why.explaining()) {
      why.detail(Units.count((double) kept) + " of " + Units.count((double) total) + " are kept");
      if (!read.access().scatteredFilter.equals(Literal.TRUE)) {
        why.assumed(
            "a column that the catalog does not call clustered is taken as scattered over all"
                + " granules");
      }
    }
    return enough;
  }

  /** With the scan that collects the keys. */
  long bytesRead(String choice, long bytesOfOneScan) {
    double again =
        choice.equals(FALLBACK) ? 1 : choice.equals(LAZY) ? (double) kept / (double) total : 0;
    return (long) ((double) bytesOfOneScan * (1 + again));
  }
}

package io.plansim.internal.importer.clickhouse;

import io.plansim.internal.catalog.KeyValues;
import io.plansim.internal.catalog.SkipIndex;
import io.plansim.internal.document.Node;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;

/** What a scan has found in the blocks of one skip index, over all parts. */
final class ScannedIndex {
  /** A larger index would swell the catalog, and is described by {@code blockShare} alone. */
  private static final long MOST_VALUES = 50_000;

  private final SkipIndex index;
  private boolean listed;
  private long values;
  private double blocks;
  private double valuesInBlocks;

  ScannedIndex(SkipIndex index) {
    this.index = index;
    this.listed = index.family().equals("minmax") || index.family().equals("set");
  }

  /** Each of the {@code _blocks} is a list of its number, its distinct values and its summary. */
  void add(Row row, ExportedPart part) {
    List<List<KeyValues>> summaries = new ArrayList<>();
    List<List<Node>> rising =
        row.required("_blocks").items().stream()
            .map(node -> Row.tuple(node, 3))
            .sorted(Comparator.comparingLong(block -> block.get(0).count()))
            .toList();
    for (List<Node> block : rising) {
      long distinct = block.get(1).count();
      blocks++;
      valuesInBlocks += (double) distinct;
      double most = index.parameter().orElse(0);
      boolean overflows = index.family().equals("set") && most > 0 && (double) distinct > most;
      List<KeyValues> summary =
          overflows
              ? List.of()
              : block.get(2).items().stream().map(ExportedPart::readable).toList();
      values += 1 + (long) summary.size() * index.keys().size();
      listed &=
          (overflows || !summary.isEmpty())
              && summary.stream().allMatch(key -> key.size() == index.keys().size());
      summaries.add(summary);
    }
    part.setSkipIndex(index.name(), summaries);
  }

  /** Whether the parts keep their blocks. */
  boolean isListed() {
    return listed && values <= MOST_VALUES;
  }

  /** {@code distinct} is the number of different values in the whole table. */
  SkipIndex measured(long distinct) {
    if (blocks == 0 || distinct == 0 || isListed()) {
      return index;
    }
    double share =
        new BigDecimal(Math.min(1, valuesInBlocks / blocks / (double) distinct))
            .round(new MathContext(3))
            .doubleValue();
    return new SkipIndex(
        index.name(), index.type(), index.keys(), index.granularity(), OptionalDouble.of(share));
  }
}

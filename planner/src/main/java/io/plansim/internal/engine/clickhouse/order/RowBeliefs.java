package io.plansim.internal.engine.clickhouse.order;

import io.plansim.internal.engine.clickhouse.read.SizedAccess;
import io.plansim.internal.engine.clickhouse.rewrite.Rewritten;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Scan;
import java.util.Map;
import java.util.Objects;

/** The row counts that ClickHouse believes when it plans joins. It has no column statistics. */
public record RowBeliefs(Rewritten query, Map<Integer, SizedAccess> reads) {
  /**
   * A count, or why there is none.
   *
   * @param rows negative if unknown
   * @param doubt why plansim may have it wrong; empty if it cannot
   */
  public record Belief(long rows, String whyUnknown, String doubt) {
    static Belief of(long rows, String doubt) {
      return new Belief(rows, "", doubt);
    }

    static Belief unknown(String why) {
      return new Belief(-1, why, "");
    }

    public boolean isKnown() {
      return rows >= 0;
    }
  }

  Belief of(LogicalNode node) {
    return of(node, false);
  }

  private Belief of(LogicalNode node, boolean filtered) {
    if (node instanceof Scan scan) {
      return ofTable(Objects.requireNonNull(reads.get(scan.firstColumn())), filtered);
    }
    if (node instanceof Join) {
      return Belief.unknown("it holds a join that is planned apart");
    }
    if (!(node instanceof LogicalNode.Unary unary)
        || node instanceof Distinct
        || Rewritten.unfoldsArray(node)) {
      return Belief.unknown(
          "DISTINCT, set operations, ARRAY JOIN and constant rows have no estimate");
    }
    if (node instanceof Aggregate aggregate && aggregate.keys().isEmpty()) {
      return Belief.of(1, "");
    }
    if (node instanceof Aggregate aggregate
        && (aggregate.hasGroupingSets() || aggregate.withTotals())) {
      return Belief.unknown("grouping sets and totals have no estimate");
    }
    Belief input = of(unary.input(), filtered || node instanceof Filter);
    if (!(node instanceof RowLimit limit)) {
      return input;
    }
    if (!limit.by().isEmpty() || limit.count() == RowLimit.ALL) {
      return Belief.unknown("LIMIT BY and a bare OFFSET have no estimate");
    }
    return input.isKnown() && input.rows() < limit.count() ? input : Belief.of(limit.count(), "");
  }

  private static Belief ofTable(SizedAccess read, boolean filtered) {
    if (!read.access().engine.hasGranules()) {
      return Belief.unknown("it is no MergeTree table");
    }
    return filtered && !read.granules().dropsAny() && read.granules().total() > 0
        ? new Belief(-1, "its filter drops no granule", read.doubt())
        : Belief.of(read.granules().rows(), read.doubt());
  }
}

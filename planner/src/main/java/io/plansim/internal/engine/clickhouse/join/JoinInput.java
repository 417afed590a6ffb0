package io.plansim.internal.engine.clickhouse.join;

import io.plansim.internal.engine.clickhouse.order.Belief;
import io.plansim.internal.engine.clickhouse.step.PipelineStep;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.number.Saturating;
import java.util.function.Supplier;

/**
 * One side of a join.
 *
 * @param name for headlines
 * @param tables its value of the fact {@code build}
 * @param choice the decision that it is the side to build
 * @param belief the rows that the engine believes it has
 * @param unmerged the same without the statistics that the catalog leaves open
 * @param rows what really flows
 * @param keys the different join keys among those
 */
public record JoinInput(
    PipelineStep operator,
    String name,
    String tables,
    String choice,
    Belief belief,
    Supplier<Belief> unmerged,
    Estimate rows,
    long keys) {
  /** Fitted: a row of two 8-byte columns takes about 100 bytes. */
  private static final long HASH_TABLE_BYTES_PER_ROW = 64;

  long hashTableBytes() {
    return Saturating.add(
        rows.bytes(), Saturating.multiply(rows.rowCount(), HASH_TABLE_BYTES_PER_ROW));
  }
}

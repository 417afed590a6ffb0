package io.plansim.internal.engine.clickhouse.join;

import io.plansim.internal.engine.clickhouse.order.BelievedCount;
import io.plansim.internal.engine.clickhouse.step.PipelineStep;
import io.plansim.internal.estimate.Estimate;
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
 * @param table what those take if this side builds
 */
public record JoinInput(
    PipelineStep operator,
    String name,
    String tables,
    String choice,
    BelievedCount belief,
    Supplier<BelievedCount> unmerged,
    Estimate rows,
    JoinTable table) {}

package io.plansim.calcite;

import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelDistribution;
import org.apache.calcite.rel.RelDistributions;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/** An input of which each job of a step gets all. The cost of sending it is the step's. */
public final class PredictedBroadcast extends Exchange implements PredictedRel {
  PredictedBroadcast(RelNode input) {
    super(
        input.getCluster(),
        input
            .getTraitSet()
            .replace(RelDistributions.BROADCAST_DISTRIBUTED)
            .replace(RelCollations.EMPTY),
        input,
        RelDistributions.BROADCAST_DISTRIBUTED);
  }

  @Override
  public Exchange copy(RelTraitSet traits, RelNode newInput, RelDistribution newDistribution) {
    return new PredictedBroadcast(newInput);
  }

  @Override
  public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery query) {
    return planner.getCostFactory().makeZeroCost();
  }
}

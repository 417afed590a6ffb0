package io.plansim.calcite;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/**
 * The root over the steps that no other step reads, in their order: the results of a script's
 * statements, and subqueries that run beforehand.
 */
public final class PredictedScript extends AbstractRelNode implements PredictedRel {
  private final List<RelNode> results;

  PredictedScript(RelOptCluster cluster, RelTraitSet traits, List<RelNode> results) {
    super(cluster, traits);
    this.rowType = cluster.getTypeFactory().builder().build();
    this.results = List.copyOf(results);
  }

  @Override
  public List<RelNode> getInputs() {
    return results;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new PredictedScript(getCluster(), traits, inputs);
  }

  @Override
  public double estimateRowCount(RelMetadataQuery query) {
    return results.stream().mapToDouble(query::getRowCount).sum();
  }

  @Override
  public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery query) {
    return planner.getCostFactory().makeZeroCost();
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    for (int at = 0; at < results.size(); at++) {
      writer.input("input#" + at, results.get(at));
    }
    return writer;
  }
}

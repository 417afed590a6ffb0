package io.plansim.calcite;

import com.google.common.base.CaseFormat;
import io.plansim.Cost;
import io.plansim.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;

/**
 * One step of the engine, under a name such as {@code YqlMapReduce}. Its row type has only the
 * columns that its distribution and collation name. Its own cost has its rows, its slot seconds as
 * CPU, and the bytes that it moves as I/O.
 */
public final class PredictedStep extends AbstractRelNode implements PredictedRel {
  private final String engine;
  private final Step step;
  private final List<RelNode> inputs;

  PredictedStep(
      RelOptCluster cluster,
      RelTraitSet traits,
      RelDataType keys,
      String engine,
      Step step,
      List<RelNode> inputs) {
    super(cluster, traits);
    this.rowType = keys;
    this.engine = engine;
    this.step = step;
    this.inputs = new ArrayList<>(inputs);
  }

  /** {@return the step with its decisions, certainty and cost} */
  public Step step() {
    return step;
  }

  @Override
  public String getRelTypeName() {
    return Stream.of((engine + " " + step.operation()).split("\\W+", -1))
        .map(word -> CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_CAMEL, word))
        .collect(Collectors.joining());
  }

  @Override
  public List<RelNode> getInputs() {
    return Collections.unmodifiableList(inputs);
  }

  @Override
  public void replaceInput(int ordinal, RelNode input) {
    inputs.set(ordinal, input);
    recomputeDigest();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> newInputs) {
    return new PredictedStep(getCluster(), traits, getRowType(), engine, step, newInputs);
  }

  @Override
  public double estimateRowCount(RelMetadataQuery query) {
    return (double) step.rows();
  }

  @Override
  public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery query) {
    Cost cost = step.cost();
    double moved =
        (double) cost.readBytes()
            + (double) cost.shuffledBytes()
            + (double) cost.broadcastBytes()
            + (double) cost.writtenBytes();
    return planner.getCostFactory().makeCost((double) step.rows(), cost.slotSeconds(), moved);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    for (int at = 0; at < inputs.size(); at++) {
      writer.input("input#" + at, inputs.get(at));
    }
    RelCollation order = Objects.requireNonNull(traitSet.getCollation());
    return writer
        .item("step", step.id())
        .itemIf("title", step.title(), !step.title().isEmpty())
        .itemIf("strategy", step.strategy(), !step.strategy().isEmpty())
        .itemIf("keys", getRowType().getFieldNames(), getRowType().getFieldCount() > 0)
        .item("distribution", traitSet.getDistribution())
        .itemIf("collation", order, !order.getFieldCollations().isEmpty());
  }
}

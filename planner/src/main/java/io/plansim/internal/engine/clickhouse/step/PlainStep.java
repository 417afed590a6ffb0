package io.plansim.internal.engine.clickhouse.step;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.cost.Work;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.List;

/**
 * A step that has nothing to decide: a union, a DISTINCT, constant rows or the write of an INSERT.
 *
 * @param work beyond what its streams are
 */
public record PlainStep(
    String operation,
    String title,
    Position at,
    List<PipelineStep> inputs,
    Outflow outflow,
    Estimate output,
    Work work)
    implements PipelineStep {

  /** The streams that leave a step. */
  public enum Outflow {
    ONE,
    ALL_OF_THE_INPUTS,
    NOT_MODELLED
  }

  @Override
  public void decide(Pipeline pipeline, Reasons why) {
    List<StepDraft> earlier = why.costing() ? new ArrayList<>() : List.of();
    long streams = 0;
    boolean known = outflow != Outflow.NOT_MODELLED;
    for (int i = 0; i < inputs.size(); i++) {
      inputs.get(i).decide(pipeline, why);
      streams = Saturating.add(streams, pipeline.streams);
      known &= pipeline.streamsKnown;
      if (why.costing()) {
        earlier.add(requireNonNull(pipeline.last()));
      }
    }
    pipeline.flowsIn(Math.max(1, streams), known);
    if (work.jobMemoryBytes() > 0) {
      pipeline.memory.hold(work.jobMemoryBytes(), output, operation, at, why);
    }
    if (why.costing()) {
      StepDraft step = pipeline.add(operation, title, at, output, why);
      earlier.forEach(step::reads);
      step.work(step.work().plus(work));
    }
    if (outflow == Outflow.ONE) {
      pipeline.flowsIn(1, true);
    }
  }
}

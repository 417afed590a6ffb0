package io.plansim.internal.engine.clickhouse.step;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.input.Position;
import java.util.Objects;

/**
 * A subquery that runs beforehand. Of all that it holds, only its result stays: a value or a set.
 */
public record SubqueryStep(PipelineStep query, Estimate result, long bytes, Position at)
    implements PipelineStep {
  @Override
  public void decide(Pipeline pipeline, Reasons why) {
    long before = pipeline.memory.held();
    query.decide(pipeline, why);
    pipeline.memory.keep(before);
    pipeline.memory.hold(bytes, result, "the subquery's result", at, why);
    if (why.explaining()) {
      Objects.requireNonNull(pipeline.last()).decided(why.takeDecisions());
    }
  }

  public SubqueryStep(PipelineStep query, Estimate result, Position at) {
    this(
        query,
        result,
        Math.round(
            (double) QueryMemory.bytesOfSet(result)
                * result.groups(result.columnIds())
                / Math.max(1, result.rows())),
        at);
  }
}

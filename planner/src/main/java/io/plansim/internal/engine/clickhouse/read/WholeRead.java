package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.engine.clickhouse.step.Pipeline;
import io.plansim.internal.engine.clickhouse.step.PipelineStep;
import io.plansim.internal.estimate.Estimate;

/** A read of a table that has no index: a Memory or Log table, or a dictionary. */
public record WholeRead(SizedAccess read, Estimate output) implements PipelineStep {
  @Override
  public void decide(Pipeline pipeline, Reasons why) {
    pipeline.readInOrder = false;
    // Its streams follow the blocks in which it was written, which no catalog has.
    pipeline.flowsIn(1, false);
    if (why.costing()) {
      StepDraft step = pipeline.addRead(read.access().scan, output, why);
      if (why.explaining()) {
        step.detail("a " + read.table().engine().orElseThrow() + " table, read whole");
      }
      step.work(step.work().reading(read.bytesOf(read.size().rows())));
    }
  }
}

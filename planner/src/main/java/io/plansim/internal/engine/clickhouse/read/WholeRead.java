package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.engine.clickhouse.step.Names;
import io.plansim.internal.engine.clickhouse.step.Pipeline;
import io.plansim.internal.engine.clickhouse.step.PipelineStep;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.logical.Scan;

/** A read of a table that has no index: a Memory or Log table, or a dictionary. */
public record WholeRead(SizedAccess read, Estimate output) implements PipelineStep {
  @Override
  public void decide(Pipeline pipeline, Reasons why) {
    pipeline.readInOrder = false;
    // Its streams follow the blocks in which it was written, which no catalog has.
    pipeline.flowsIn(1, false);
    if (why.costing()) {
      Scan scan = read.access().scan;
      StepDraft step =
          pipeline
              .add(
                  "Read",
                  why.explaining() ? Names.withAlias(scan) : "",
                  scan.position(),
                  output,
                  why)
              .reads(read.table().name());
      if (why.explaining()) {
        step.detail("a " + read.table().engine().orElseThrow() + " table, read whole");
      }
      step.work(step.work().reading(read.bytesOf(read.size().rows())));
    }
  }
}

package io.plansim.internal.engine.clickhouse.step;

import io.plansim.internal.engine.Reasons;

/** A step of the plan at one set of table sizes, with the rules that decide how it runs. */
public interface PipelineStep {
  /** Decides this step and those under it, and leaves the pipeline as the next step finds it. */
  void decide(Pipeline pipeline, Reasons why);
}

package io.plansim.internal.engine.yql.flow;

import io.plansim.internal.estimate.Estimate;
import java.util.function.Function;

/**
 * A {@link Stage} at one set of table sizes.
 *
 * @param empty whether logical optimization already knows that it has no rows
 * @param rules builds its operations, and gives the flow that they leave
 */
public record Sized(Volume volume, boolean empty, Function<PlanningRun, Flow> rules) {
  public Estimate estimate() {
    return volume.estimate();
  }

  public Flow plan(PlanningRun run) {
    return rules.apply(run);
  }
}

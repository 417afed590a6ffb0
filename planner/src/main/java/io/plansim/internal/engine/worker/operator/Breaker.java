package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.cost.Work;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.input.Position;
import java.util.List;

/** An operator that takes in its whole input before it gives a row: a sort, window or aggregate. */
public abstract class Breaker extends Physical {
  protected final Physical input;

  protected Breaker(Physical input, Estimate flow, Position position) {
    super(List.of(input), flow, position);
    this.input = input;
  }

  protected final String subject(Reasons why) {
    return why.explaining() ? input.label() : "";
  }

  /** Notes its strategy and memory. What it keeps is exchanged between the threads. */
  protected final void finish(
      String operation, String strategy, Need need, Reasons why, TaskState run) {
    run.of(this).strategy = strategy;
    run.collect(this, need, input);
    if (why.costing()) {
      long kept = (long) (need.items() * input.flow().rowWidth());
      Work work = Work.NONE.reading(input.flow().bytes()).shuffling(kept);
      run.working(
          step(operation, subject(why), why, run).strategy(strategy), work, this, need, input);
    }
  }
}

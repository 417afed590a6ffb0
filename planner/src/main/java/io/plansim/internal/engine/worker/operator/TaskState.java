package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.cost.Work;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.engine.worker.config.Budgets;
import io.plansim.internal.number.Saturating;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The working state of one what-if point. It is reused from point to point. */
public final class TaskState {
  final Peak spillable = new Peak();
  final Peak unspillable = new Peak();
  private Outcome[] outcomes = {};
  private long threads;
  private long memoryBytes;

  /** The largest need so far, with the hash tables that are held beside it. */
  static final class Peak {
    long bytes;
    @Nullable Need need;
    @Nullable Physical operator;
  }

  void start(int operators, Reasons why) {
    if (outcomes.length < operators) {
      outcomes = Stream.generate(Outcome::new).limit(operators).toArray(Outcome[]::new);
    }
    threads = Budgets.threads(why);
    memoryBytes = Budgets.queryMemoryBytes(why);
    for (int i = 0; i < operators; i++) {
      outcomes[i].heldBytes = 0;
      outcomes[i].step = null;
    }
    spillable.bytes = 0;
    unspillable.bytes = 0;
  }

  public Outcome of(Physical operator) {
    return outcomes[operator.index];
  }

  public long threads() {
    return threads;
  }

  long memoryBytes() {
    return memoryBytes;
  }

  /** Notes the memory of an operator that takes in all of an input, and gives what it spills. */
  public long hold(Physical operator, Need need, Physical input) {
    return hold(operator, need, of(input).heldBytes);
  }

  long hold(Physical operator, Need need, long besideBytes) {
    long total = Saturating.add(need.bytes(), besideBytes);
    Peak peak = need.canSpill() ? spillable : unspillable;
    if (total > peak.bytes) {
      // A small operator on top of a large hash table is not the one to name.
      if (peak.need == null
          || peak.bytes != besideBytes
          || peak.bytes == 0
          || need.bytes() > peak.need.bytes()) {
        peak.need = need;
        peak.operator = operator;
      }
      peak.bytes = total;
    }
    return need.canSpill() ? Saturating.clamp(total - memoryBytes, 0, need.bytes()) : 0;
  }

  /** Adds to a step the work of an operator that runs on every thread. */
  public StepDraft working(StepDraft step, Work work, Need need, long spilledBytes) {
    step.work(
        work.writing(spilledBytes)
            .reading(spilledBytes)
            .holding(need.bytes() - spilledBytes)
            .inJobs(threads)
            .onSlots(threads));
    return spilledBytes > 0 ? step.spills() : step;
  }
}

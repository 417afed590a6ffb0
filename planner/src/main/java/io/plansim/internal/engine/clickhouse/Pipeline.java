package io.plansim.internal.engine.clickhouse;

import static io.plansim.internal.engine.clickhouse.ClickHouseSettings.MAX_THREADS;
import static java.util.Objects.requireNonNull;

import io.plansim.internal.cost.Work;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.input.Position;
import org.jspecify.annotations.Nullable;

/** What one step hands to the next while a plan is decided. A thread reuses its own. */
final class Pipeline {
  long maxThreads;
  long streams;

  /** Whether a read took fewer streams than it was offered. An aggregation then adds none. */
  boolean narrowed;

  /** False behind a step whose spread over streams is not modelled. */
  boolean streamsKnown;

  /** Set on the way down by a sort or an aggregation, and cleared by the read that obeys it. */
  boolean readInOrder;

  boolean aggregateSpills;
  boolean joinSpills;
  boolean sortSpills;
  boolean twoLevel;

  private @Nullable StepDraft last;

  void start(Reasons why) {
    maxThreads = ClickHouseSettings.threads(MAX_THREADS, why);
    readInOrder = false;
    aggregateSpills = false;
    joinSpills = false;
    sortSpills = false;
    twoLevel = false;
  }

  void flowsIn(long count, boolean known) {
    streams = count;
    streamsKnown = known;
    narrowed = false;
  }

  /** The step that was drafted last; null on a silent run. */
  @Nullable StepDraft last() {
    return last;
  }

  /** Drafts a step that runs in the streams now open. For explaining runs only. */
  StepDraft add(String operation, String title, Position at, Estimate output, Reasons why) {
    last =
        why.step(operation, title)
            .at(at)
            .output(output.rowCount(), output.bytes())
            .work(Work.NONE.inJobs(streams).onSlots(maxThreads));
    return last;
  }

  /** The same for a step that reads the one before it. */
  StepDraft append(
      String operation, String title, Position at, Estimate input, Estimate output, Reasons why) {
    StepDraft before = requireNonNull(last);
    StepDraft step = add(operation, title, at, output, why).reads(before);
    return step.work(step.work().reading(input.bytes()));
  }
}

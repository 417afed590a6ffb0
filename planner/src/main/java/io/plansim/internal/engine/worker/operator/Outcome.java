package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.engine.StepDraft;
import org.jspecify.annotations.Nullable;

/** What one operator chose in the current run. */
public final class Outcome {
  public String strategy = "";

  /** Whether a join's inputs changed places. */
  public boolean swapped;

  /** The streams that a scan gives. */
  public long partitions;

  /** The memory of the hash tables that its output still passes through. */
  long heldBytes;

  @Nullable StepDraft step;
}

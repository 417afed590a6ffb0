package io.plansim.internal.engine.tajo.stage;

import io.plansim.internal.engine.StepDraft;
import org.jspecify.annotations.Nullable;

/** What one run of the rules has decided of an {@link ExecutionBlock}. */
public final class BlockState {
  /** Whether it is a broadcast join, and so has taken in its children. */
  public boolean broadcasts;

  /** Whether its parent has taken it in. */
  public boolean absorbed;

  /** The shuffles that it reads, with those of the blocks that it has taken in. */
  public int shuffleInputs;

  /** Whether its join is a merge join. */
  public boolean merges;

  /** Whether it runs in a task of a stage that reads only tables. */
  public boolean inLeafStage;

  /** The bytes of the files that one task reads for it. */
  public long taskBytes;

  /** The share of its rows that one task sees. */
  public double taskShare;

  // The rest is of the stage that ends in this block.

  /** The volume by which Tajo sizes its shuffle. */
  public long volume;

  public double outputRows;
  public long partitions;

  /** Its partitions before rounding; see {@link Tasks#spread}. */
  public double partitionSpread;

  /** The step of its stage, on a costing run. */
  @Nullable StepDraft step;
}

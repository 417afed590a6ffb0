package io.plansim.internal.engine.tajo;

/** What one run of the rules has decided of an {@link ExecutionBlock}. */
final class BlockState {
  /** Whether it is a broadcast join, and so has taken in its children. */
  boolean broadcasts;

  /** Whether its parent has taken it in. */
  boolean absorbed;

  /** The shuffles that it reads, with those of the blocks that it has taken in. */
  int shuffleInputs;

  /** Whether its join is a merge join. */
  boolean merges;

  /** Whether it runs in a task of a stage that reads only tables. */
  boolean inLeafStage;

  /** The bytes of the files that one task reads for it. */
  long taskBytes;

  /** The share of its rows that one task sees. */
  double taskShare;

  // The rest is of the stage that ends in this block.

  /** The volume by which Tajo sizes its shuffle. */
  long volume;

  double outputRows;
  long partitions;

  /** Its partitions before rounding; see {@link Tasks#spread}. */
  double partitionSpread;
}

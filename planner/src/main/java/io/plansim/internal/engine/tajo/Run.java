package io.plansim.internal.engine.tajo;

import io.plansim.internal.number.Saturating;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one run of the rules has decided so far, by block and by table. The arrays are kept from run
 * to run. A stage is a block with all that were merged into it, and goes by that block's index.
 */
final class Run {
  /** By block: whether it is a broadcast join, and so has taken in its children. */
  boolean[] broadcasts = {};

  /** By block: whether its parent has taken it in. */
  boolean[] absorbed = {};

  /** By block: the shuffles that it reads, with those of the blocks that it has taken in. */
  int[] shuffleInputs = {};

  /** By block: whether its join is a merge join. */
  boolean[] merges = {};

  /** By block: whether it runs in a task of a stage that reads only tables. */
  boolean[] inLeafStage = {};

  /** By block: the bytes of the files that one task reads for it. */
  long[] taskBytes = {};

  /** By block: the share of its rows that one task sees. */
  double[] taskShare = {};

  /** By stage: the volume by which Tajo sizes its shuffle. */
  long[] volume = {};

  double[] outputRows = {};
  long[] partitions = {};

  /** By stage: its partitions before rounding; see {@link Tasks#spread}. */
  double[] partitionSpread = {};

  /** By table: whether it is marked for broadcast. */
  boolean[] marked = {};

  /** By table: the block that has most lately taken it in. */
  int[] owner = {};

  /** The stages that feed the one being started, in Tajo's order. */
  ExecutionBlock[] feeders = {};

  int feederCount;

  /** The table whose splits the tasks of the stage being started share out; null for a shuffle. */
  @Nullable TableInput splitTable;

  long tasks;
  double taskSpread;
  boolean spills;

  /** Only on an explaining run. */
  @Nullable StageSteps steps;

  void start(ExecutionBlock[] blocks) {
    int count = blocks.length;
    if (broadcasts.length < count) {
      broadcasts = new boolean[count];
      absorbed = new boolean[count];
      shuffleInputs = new int[count];
      merges = new boolean[count];
      inLeafStage = new boolean[count];
      taskBytes = new long[count];
      taskShare = new double[count];
      volume = new long[count];
      outputRows = new double[count];
      partitions = new long[count];
      partitionSpread = new double[count];
      marked = new boolean[count];
      owner = new int[count];
      feeders = new ExecutionBlock[count];
    }
    for (ExecutionBlock block : blocks) {
      broadcasts[block.index] = false;
      absorbed[block.index] = false;
      shuffleInputs[block.index] = block.table != null ? 0 : block.join != null ? 2 : 1;
      if (block.table != null) {
        marked[block.table.index] = false;
        owner[block.table.index] = block.index;
      }
    }
  }

  boolean isLeaf(ExecutionBlock stage) {
    return shuffleInputs[stage.index] == 0;
  }

  boolean reads(ExecutionBlock stage, TableInput table) {
    return owner[table.index] == stage.index;
  }

  /** A leaf task finds the files of a partitioned table only if it is split or marked. */
  boolean isSkipped(TableInput table) {
    return splitTable != null
        && splitTable != table
        && !marked[table.index]
        && !table.scan.table().partitionedBy().isEmpty();
  }

  int unmarkedInputs(ExecutionBlock stage) {
    int count = shuffleInputs[stage.index];
    for (TableInput table : stage.tablesByVolume) {
      count += reads(stage, table) && !marked[table.index] ? 1 : 0;
    }
    return count;
  }

  void findFeeders(ExecutionBlock stage) {
    feederCount = 0;
    if (!isLeaf(stage)) {
      addFeeders(stage);
    }
  }

  private void addFeeders(ExecutionBlock block) {
    for (ExecutionBlock child : block.children) {
      if (absorbed[child.index]) {
        addFeeders(child);
      } else {
        feeders[feederCount++] = child;
      }
    }
  }

  long outputBytes(ExecutionBlock stage) {
    return (long) (outputRows[stage.index] * stage.output.rowBytes());
  }

  /** What the feeders of the stage being started have written. */
  long shuffledBytes() {
    long bytes = 0;
    for (int at = 0; at < feederCount; at++) {
      bytes = Saturating.add(bytes, outputBytes(feeders[at]));
    }
    return bytes;
  }

  /** The lowest aggregation of a stage, of the plain or of the distinct kind. */
  @Nullable Operator lowestGroup(ExecutionBlock block, Set<Operator.Kind> kinds) {
    if (broadcasts[block.index]) {
      for (ExecutionBlock child : block.children) {
        Operator below = lowestGroup(child, kinds);
        if (below != null) {
          return below;
        }
      }
    }
    for (Operator operator : block.operators) {
      if (kinds.contains(operator.kind())) {
        return operator;
      }
    }
    return null;
  }
}

package io.plansim.internal.engine.tajo.task;

import static io.plansim.internal.engine.tajo.settings.TajoFacts.LEAF_PARTITIONS;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.PARTITIONS;
import static io.plansim.internal.engine.tajo.settings.TajoSettings.GROUPBY_PER_SHUFFLE_SIZE;
import static io.plansim.internal.engine.tajo.settings.TajoSettings.JOIN_PER_SHUFFLE_SIZE;
import static io.plansim.internal.number.Units.MIB;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.tajo.order.TableInput;
import io.plansim.internal.engine.tajo.stage.BlockOperator;
import io.plansim.internal.engine.tajo.stage.BlockOperator.Kind;
import io.plansim.internal.engine.tajo.stage.ExecutionBlock;
import io.plansim.internal.engine.tajo.stage.ExecutionBlock.Keys;
import io.plansim.internal.engine.tajo.stage.ExecutionBlock.Shuffle;
import io.plansim.internal.engine.tajo.stage.StageRun;
import io.plansim.internal.engine.tajo.stage.StageSteps;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.settings.Setting;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The number of partitions of each hash shuffle into a stage ({@code
 * Stage.calculateShuffleOutputNum}). It follows from what the producer reads, not from what it
 * writes.
 */
public final class ShufflePartitions {
  private static final DecisionKind PARTITION_COUNT = DecisionKind.quantity("partitions");
  private static final long OTHER_PARTITION_BYTES = 128 * MIB;

  private ShufflePartitions() {}

  /** Sets the count of each feeder of a stage, in the order in which they start. */
  public static void count(ExecutionBlock stage, StageRun run, Reasons why) {
    boolean allLeaves = true;
    for (int at = 0; at < run.feederCount; at++) {
      ExecutionBlock feeder = run.feeders[at];
      run.of(feeder).partitions = feeder.placeholderPartitions;
      run.of(feeder).partitionSpread = feeder.placeholderPartitions;
      allLeaves &= run.isLeaf(feeder);
    }
    boolean joinsShuffles = run.unmarkedInputs(stage) >= 2;
    ExecutionBlock feeder = nextToStart(-1, run);
    for (; feeder != null; feeder = nextToStart(feeder.index, run)) {
      boolean staysAsPlanned =
          feeder.keys == Keys.EMPTY || (feeder.keys == Keys.UNSET && !stage.endsInJoin);
      if (!staysAsPlanned && (joinsShuffles || feeder.shuffle != Shuffle.RANGE)) {
        if (joinsShuffles) {
          forJoin(stage, feeder, run, why);
        } else {
          forOneInput(stage, feeder, run, why);
        }
      }
      if (feeder.shuffle != Shuffle.RANGE) {
        long count = run.of(feeder).partitions;
        why.fact(PARTITIONS, why.tracedFor(PARTITIONS, count));
        if (allLeaves) {
          why.fact(LEAF_PARTITIONS, why.tracedFor(LEAF_PARTITIONS, count));
        }
      }
    }
  }

  private static @Nullable ExecutionBlock nextToStart(int afterIndex, StageRun run) {
    ExecutionBlock next = null;
    for (int at = 0; at < run.feederCount; at++) {
      ExecutionBlock feeder = run.feeders[at];
      next =
          feeder.index > afterIndex && (next == null || feeder.index < next.index) ? feeder : next;
    }
    return next;
  }

  /** Only the first two feeders count, so the later branches of a union do not. */
  private static void forJoin(
      ExecutionBlock stage, ExecutionBlock feeder, StageRun run, Reasons why) {
    ExecutionBlock first = run.feeders[0];
    ExecutionBlock second = run.feeders[1];
    ExecutionBlock larger = run.of(first).volume >= run.of(second).volume ? first : second;
    long firstCount = run.of(first).partitions;
    long secondCount = run.of(second).partitions;
    long count = divide(feeder, larger, why.bytes(JOIN_PER_SHUFFLE_SIZE), run, why);
    if (why.traced(firstCount != secondCount && count != firstCount && count != secondCount)) {
      // Tajo takes the difference to mean that the other side has started, and follows it.
      run.of(feeder).partitions = Math.max(firstCount, secondCount);
      run.of(feeder).partitionSpread = (double) Math.max(firstCount, secondCount);
    } else if (why.explaining() && feeder.index == first.index) {
      explain(stage, larger, JOIN_PER_SHUFFLE_SIZE, count, run, why);
    }
  }

  private static void forOneInput(
      ExecutionBlock stage, ExecutionBlock feeder, StageRun run, Reasons why) {
    BlockOperator group = run.lowestGroup(stage, Kind.PLAIN_GROUPS);
    boolean hasKeys = group != null && group.hasKeys();
    if (group == null) {
      group = run.lowestGroup(stage, Kind.DISTINCT_GROUPS);
      hasKeys = group != null && distinctHasKeys(group, feeder, run);
    }
    if (group != null && !hasKeys) {
      run.of(feeder).partitions = 1;
      run.of(feeder).partitionSpread = 1;
      return;
    }
    long partitionBytes =
        group == null ? OTHER_PARTITION_BYTES : why.bytes(GROUPBY_PER_SHUFFLE_SIZE);
    long count = divide(feeder, feeder, partitionBytes, run, why);
    if (why.explaining()) {
      explain(stage, feeder, group == null ? null : GROUPBY_PER_SHUFFLE_SIZE, count, run, why);
    }
  }

  /** The producer's own phase is asked first, and the early phases of three always have keys. */
  private static boolean distinctHasKeys(
      BlockOperator consuming, ExecutionBlock feeder, StageRun run) {
    BlockOperator producing = run.lowestGroup(feeder, Kind.DISTINCT_GROUPS);
    if (producing == null) {
      return consuming.hasKeys();
    }
    return producing.hasKeys()
        || producing.kind() == Kind.DISTINCT_FIRST
        || producing.kind() == Kind.DISTINCT_SECOND;
  }

  private static long divide(
      ExecutionBlock feeder,
      ExecutionBlock measured,
      long partitionBytes,
      StageRun run,
      Reasons why) {
    long volume = run.of(measured).volume;
    long count = Saturating.ceilDiv(volume, partitionBytes);
    run.of(feeder).partitions = count;
    run.of(feeder).partitionSpread =
        Tasks.spread(count, (double) volume / (double) partitionBytes, why);
    return count;
  }

  private static void explain(
      ExecutionBlock stage,
      ExecutionBlock measured,
      Setting.@Nullable Whole divisor,
      long count,
      StageRun run,
      Reasons why) {
    why.deciding(PARTITION_COUNT, "into " + stage.name, null);
    String volume = Units.bytes((double) run.of(measured).volume);
    String quotient =
        volume
            + (run.isLeaf(measured)
                ? " of " + largestTable(measured).name
                : " shuffled into " + measured.name)
            + " ÷ ";
    if (divisor == null) {
      why.remark(quotient + "a fixed 128M");
    } else {
      why.remark(quotient + StageSteps.describe(divisor, why), divisor);
    }
    for (int at = 0; at < run.feederCount; at++) {
      if (!run.isLeaf(run.feeders[at])
          && (run.feeders[at] == measured || Objects.equals(divisor, JOIN_PER_SHUFFLE_SIZE))) {
        why.estimated(Tasks.SHUFFLES_ARE_ESTIMATED);
      }
    }
    if (run.isLeaf(measured)) {
      largestTable(measured).qualify(why);
    }
    why.chose(count);
  }

  private static TableInput largestTable(ExecutionBlock leaf) {
    return Collections.max(
        List.of(leaf.tablesByVolume), Comparator.comparingLong(table -> table.volumeInStatistics));
  }
}

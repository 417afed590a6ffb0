package io.plansim.internal.engine.tajo.task;

import static io.plansim.internal.engine.tajo.settings.TajoFacts.OUTPUT_FILES;
import static io.plansim.internal.engine.tajo.settings.TajoSettings.MAX_OUTPUT_FILE_SIZE;
import static io.plansim.internal.engine.tajo.settings.TajoSettings.SHUFFLE_PAGE_SIZE;
import static io.plansim.internal.engine.tajo.settings.TajoSettings.TABLE_PARTITION_PER_SHUFFLE_SIZE;
import static io.plansim.internal.plan.Measure.BYTES;
import static io.plansim.internal.plan.Relation.BELOW;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.tajo.settings.Errors;
import io.plansim.internal.engine.tajo.stage.BlockOperator;
import io.plansim.internal.engine.tajo.stage.ExecutionBlock;
import io.plansim.internal.engine.tajo.stage.StageRun;
import io.plansim.internal.engine.tajo.stage.StageSteps;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.DecisionKind;

/** The limits on writing a table, and the files that come of it ({@code StoreTableExec}). */
public final class Writes {
  private static final DecisionKind FILE_COUNT = DecisionKind.quantity("files");
  private static final DecisionKind PAGING = DecisionKind.strategy("partitioned write");
  private static final Comparison PAGE_FITS_TASK =
      Comparison.of(BYTES, "a shuffle page", BELOW, TABLE_PARTITION_PER_SHUFFLE_SIZE);

  private Writes() {}

  /** A partitioned write deals its shuffle out to tasks in whole pages. */
  public static boolean pagesFitTasks(BlockOperator write, Reasons why) {
    why.deciding(PAGING, write.subject(), write.position()).trying("allowed");
    if (why.holds(PAGE_FITS_TASK, why.bytes(SHUFFLE_PAGE_SIZE))) {
      why.abandon();
      return true;
    }
    why.reject(
        Errors.INVALID_SETTING,
        "Tajo fails a partitioned write unless TABLE_PARTITION_PER_SHUFFLE_SIZE is above"
            + " tajo.shuffle.hash.appender.page.volume-mb",
        write.position());
    return false;
  }

  /** A task writes one file for each partition that it meets, and more once a file is full. */
  public static void countFiles(
      ExecutionBlock stage, BlockOperator write, StageRun run, Reasons why) {
    if (!why.wants(OUTPUT_FILES)) {
      return;
    }
    boolean partitioned = write.kind() == BlockOperator.Kind.PARTITIONED_WRITE;
    long streams =
        partitioned && run.tasks > 0
            ? Math.max(run.tasks, Math.round(run.feeders[0].keyValues))
            : run.tasks;
    long bytesEach = Saturating.ceilDiv(run.outputBytes(stage), streams);
    long limit = why.bytes(MAX_OUTPUT_FILE_SIZE);
    long filesEach =
        why.traced(limit == 0) ? 1 : why.traced(Math.max(1, Saturating.ceilDiv(bytesEach, limit)));
    long files = Saturating.multiply(why.traced(streams), filesEach);
    why.fact(OUTPUT_FILES, files);
    if (why.explaining()) {
      why.deciding(FILE_COUNT, write.subject(), write.position());
      String each =
          Units.bytes((double) bytesEach)
              + (partitioned ? " for each partition and task" : " for each task");
      why.remark(
          each
              + (limit == 0
                  ? ""
                  : ", in files of " + StageSteps.describe(MAX_OUTPUT_FILE_SIZE, why)),
          MAX_OUTPUT_FILE_SIZE);
      if (partitioned || limit > 0 || !run.isLeaf(stage)) {
        why.estimated("the size of the result is an estimate");
      }
      why.chose(files);
    }
  }
}

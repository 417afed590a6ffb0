package io.plansim.internal.engine.tajo.task;

import static io.plansim.internal.engine.tajo.settings.TajoSettings.EXTSORT_BUFFER_SIZE;
import static io.plansim.internal.engine.tajo.settings.TajoSettings.SORT_FANOUT;
import static io.plansim.internal.number.Units.MIB;
import static io.plansim.internal.plan.Measure.BYTES;
import static io.plansim.internal.plan.Relation.AT_MOST;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.tajo.stage.StageRun;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.DecisionKind;

/** Whether a task's sort spills runs to disk ({@code ExternalSortExec}). All sorts are this one. */
final class Sorts {
  /** Why a task sorts. */
  enum Purpose {
    ORDER(""),
    MERGE_JOIN("for the merge join, "),
    GROUP("to group "),
    WINDOW("for the window "),
    WRITE("to write ");

    private final String prefix;

    Purpose(String prefix) {
      this.prefix = prefix;
    }
  }

  private static final String IN_MEMORY = "in-memory";
  private static final String SPILLED = "spills";

  /** Tajo holds the buffer's size in bytes in a 32-bit integer. */
  private static final long OVERFLOWING_BUFFER_BYTES = 1L << 31;

  private static final Comparison FITS_BUFFER =
      Comparison.of(BYTES, "rows held per task", AT_MOST, EXTSORT_BUFFER_SIZE);
  private static final Comparison OVERFLOWS =
      Comparison.of(
          BYTES, "Tajo's count of buffer bytes overflows at", AT_MOST, EXTSORT_BUFFER_SIZE);

  private Sorts() {}

  static void sort(Purpose purpose, String subject, double heldBytes, StageRun run, Reasons why) {
    if (why.explaining()) {
      why.deciding(DecisionKind.SORT, (purpose.prefix + subject).strip(), null).trying(IN_MEMORY);
      why.estimated("the memory that rows take is an estimate");
    }
    long bufferBytes = why.bytes(EXTSORT_BUFFER_SIZE);
    boolean overflows = why.traced(bufferBytes >= OVERFLOWING_BUFFER_BYTES);
    boolean spills =
        overflows
            ? why.holds(OVERFLOWS, OVERFLOWING_BUFFER_BYTES)
            : !why.holds(FITS_BUFFER, (long) heldBytes);
    run.spills |= spills;
    if (run.steps == null) {
      return;
    }
    if (overflows) {
      why.assumed("a buffer of 2048 MB or more wraps around, often to less than one row");
    }
    run.steps.holds(Math.min(heldBytes, (double) bufferBytes));
    if (spills) {
      run.steps.spills(heldBytes * (double) mergePasses(heldBytes, bufferBytes, why));
      why.chose(SPILLED);
    } else if (purpose == Purpose.ORDER) {
      why.chose(IN_MEMORY);
    } else {
      why.abandon();
    }
  }

  /** How often each row is written: once in its run, and again in every merge but the last. */
  private static int mergePasses(double heldBytes, long bufferBytes, Reasons why) {
    long runs = Saturating.ceilDiv((long) heldBytes, Math.max(MIB, bufferBytes));
    int passes = 1;
    for (long fanout = why.get(SORT_FANOUT);
        runs > fanout;
        runs = Saturating.ceilDiv(runs, fanout)) {
      passes++;
    }
    return passes;
  }
}

package io.plansim.internal.engine.worker.operator;

import static io.plansim.internal.engine.worker.config.WorkerFacts.NEAR_MEMORY_LIMIT;
import static io.plansim.internal.engine.worker.config.WorkerFacts.SPILLS;
import static io.plansim.internal.engine.worker.config.WorkerSettings.MEMORY_BYTES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.QUERY_MEMORY_BYTES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.SPILL_BYTES;
import static io.plansim.internal.plan.Measure.BYTES;
import static io.plansim.internal.plan.Relation.AT_MOST;
import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.worker.config.Budgets;
import io.plansim.internal.engine.worker.config.Target;
import io.plansim.internal.input.Warning;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.settings.Setting;

/**
 * Whether a query fits in its memory, spills or fails, judged by the moment that needs the most.
 */
final class MemoryRule {
  private static final DecisionKind MEMORY = DecisionKind.strategy("memory");
  private static final String FITS = "in-memory";
  private static final String SPILLS_TO_DISK = "spills";
  private static final String OUT_OF_MEMORY = "out-of-memory";
  private static final String OVER_SPILL_LIMIT = "spill-limit-exceeded";

  /** Measured needs lie within this factor of the formulas. */
  private static final int UNCERTAINTY = 2;

  private static final Budgeted NEED_FITS =
      new Budgeted("{0} needs", QUERY_MEMORY_BYTES, "query memory");
  private static final Budgeted FLOOR_FITS =
      new Budgeted("even with spilling, {0} needs", QUERY_MEMORY_BYTES, "query memory");
  private static final Budgeted OVERFLOW_FITS =
      new Budgeted("the overflow", SPILL_BYTES, "spill space");

  /** A comparison with a budget that is either set, or follows from the allocation. */
  private record Budgeted(Setting budget, Comparison stated, Comparison derived) {
    Budgeted(String label, Setting budget, String name) {
      this(
          budget,
          Comparison.of(BYTES, label, AT_MOST, budget),
          Comparison.of(BYTES, label, AT_MOST, name).from(MEMORY_BYTES));
    }

    boolean holds(Reasons why, long measured, long bound) {
      return why.holds(why.isSet(budget) ? stated : derived, measured, bound);
    }
  }

  private MemoryRule() {}

  static void decide(Outcome whole, Target target, Reasons why, TaskState run) {
    if (whole.resident.peak == 0) {
      why.fact(SPILLS, false);
      why.fact(NEAR_MEMORY_LIMIT, false);
      return;
    }
    why.deciding(MEMORY, "", null);
    Budgets.restsOnQueryMemory(why);
    // Only DuckDB is told how much it may spill.
    boolean capsSpill = target == Target.DUCKDB;
    String outcome = outcome(whole, capsSpill, why, run);
    boolean near = why.wants(NEAR_MEMORY_LIMIT) && isNearLimit(whole, capsSpill, why, run);
    why.fact(NEAR_MEMORY_LIMIT, near);
    if (run.keepsRows() || !outcome.equals(FITS)) {
      why.chose(outcome);
      why.keepAsOverall();
    } else {
      why.abandon();
    }
    why.fact(SPILLS, outcome.equals(SPILLS_TO_DISK));
  }

  private static String outcome(Outcome whole, boolean capsSpill, Reasons why, TaskState run) {
    long memory = run.memoryBytes();
    Occupancy resident = whole.resident;
    why.trying(FITS).about(why.explaining() ? subject(resident, run) : "");
    boolean fits = NEED_FITS.holds(why, resident.peak, memory);
    explain(resident, why, run);
    if (fits) {
      return FITS;
    }
    why.trying(SPILLS_TO_DISK);
    long spillSpace = Budgets.spillBytes(why);
    if (why.traced(spillSpace == 0)) {
      why.cite(SPILL_BYTES);
      return fail(
          OUT_OF_MEMORY, "does not fit in query memory, and spilling is off", resident, why, run);
    }
    why.about(why.explaining() && whole.pinned.peak > 0 ? subject(whole.pinned, run) : "it");
    if (!FLOOR_FITS.holds(why, whole.pinned.peak, memory)) {
      return fail(
          OUT_OF_MEMORY,
          "does not fit in query memory, and cannot spill enough",
          whole.pinned,
          why,
          run);
    }
    if (capsSpill) {
      Budgets.restsOnSpillBytes(why);
      if (!OVERFLOW_FITS.holds(why, resident.peak - memory, spillSpace)) {
        return fail(OVER_SPILL_LIMIT, "spills more than spill_bytes allows", resident, why, run);
      }
    }
    return SPILLS_TO_DISK;
  }

  /** Whether an error within the formulas' own would change the outcome. */
  private static boolean isNearLimit(Outcome whole, boolean capsSpill, Reasons why, TaskState run) {
    long memory = run.memoryBytes();
    long spillSpace = Budgets.spillBytes(why);
    long peak = whole.resident.peak;
    boolean near = isNear(peak, memory, why);
    if (!near && why.traced(peak > memory) && why.traced(spillSpace > 0)) {
      near =
          isNear(whole.pinned.peak, memory, why)
              || (capsSpill && isNear(peak, Saturating.add(memory, spillSpace), why));
    }
    if (near && why.explaining()) {
      why.warn(
          new Warning(
              "near-limit",
              "memory is within a factor of 2 of a limit, so whether this query fits, spills or"
                  + " fails is uncertain"));
    }
    return near;
  }

  private static boolean isNear(long bytes, long limit, Reasons why) {
    return why.traced(bytes > limit / UNCERTAINTY) && why.traced(bytes / UNCERTAINTY < limit);
  }

  private static String subject(Occupancy fullest, TaskState run) {
    Physical operator = requireNonNull(fullest.operator);
    Physical held =
        operator instanceof JoinOperator join
            ? join.buildSide(run)
            : operator.inputs.isEmpty() ? operator : operator.inputs.get(0);
    return "the " + requireNonNull(fullest.need).holder().phrase + " " + held.label();
  }

  private static void explain(Occupancy fullest, Reasons why, TaskState run) {
    if (why.explaining()) {
      Need need = requireNonNull(fullest.need);
      long beside = fullest.peak - fullest.ownBytes;
      why.detail(
          need.formula(run.threads(), fullest.busy)
              + (beside > 0
                  ? ", and " + Units.bytes((double) beside) + " for what runs with it"
                  : ""));
      why.estimated("the formula is a fit, good to a factor of 2");
      if (!need.fitted()) {
        why.assumed(
            "this kind of operator was not measured, and is counted like the nearest one that was");
      }
    }
  }

  private static String fail(
      String code, String cause, Occupancy peak, Reasons why, TaskState run) {
    why.reject(
        code,
        why.explaining() ? subject(peak, run) + " " + cause : "",
        requireNonNull(peak.operator).position);
    return code;
  }
}

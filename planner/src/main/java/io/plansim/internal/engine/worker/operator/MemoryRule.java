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
import io.plansim.internal.input.Warning;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.Condition;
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
      new Budgeted("spilling itself needs", QUERY_MEMORY_BYTES, "query memory");
  private static final Budgeted OVERFLOW_FITS =
      new Budgeted("the overflow", SPILL_BYTES, "spill space");
  private static final Condition JOIN_FITS =
      Condition.of(
          "every join's build side fits", "a join's build side must fit, and cannot spill");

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

  static void decide(Footprint footprint, Reasons why, TaskState run) {
    if (run.spillable.bytes == 0 && run.unspillable.bytes == 0) {
      why.fact(SPILLS, false);
      why.fact(NEAR_MEMORY_LIMIT, false);
      return;
    }
    why.deciding(MEMORY, "", null);
    Budgets.restsOnQueryMemory(why);
    String outcome = outcome(footprint, why, run);
    why.fact(NEAR_MEMORY_LIMIT, why.wants(NEAR_MEMORY_LIMIT) && isNearLimit(footprint, why, run));
    why.chose(outcome);
    why.keepAsOverall();
    why.fact(SPILLS, outcome.equals(SPILLS_TO_DISK));
  }

  private static String outcome(Footprint footprint, Reasons why, TaskState run) {
    long memory = run.memoryBytes();
    boolean joinsFit = why.traced(run.unspillable.bytes <= memory);
    TaskState.Peak peak =
        !joinsFit || run.unspillable.bytes > run.spillable.bytes ? run.unspillable : run.spillable;
    why.trying(FITS).about(why.explaining() ? subject(peak, run) : "");
    boolean fits = NEED_FITS.holds(why, peak.bytes, memory);
    explain(peak, why);
    if (fits) {
      return FITS;
    }
    why.trying(SPILLS_TO_DISK);
    if (!joinsFit) {
      why.check(JOIN_FITS, false);
      return fail(OUT_OF_MEMORY, "does not fit in query memory, and cannot spill", peak, why, run);
    }
    long spillSpace = Budgets.spillBytes(why);
    if (why.traced(spillSpace == 0)) {
      why.cite(SPILL_BYTES);
      return fail(
          OUT_OF_MEMORY, "does not fit in query memory, and spilling is off", peak, why, run);
    }
    if (!FLOOR_FITS.holds(why, floor(footprint, run), memory)) {
      return fail(OUT_OF_MEMORY, "has too little query memory even to spill", peak, why, run);
    }
    if (footprint.capsSpill()) {
      Budgets.restsOnSpillBytes(why);
      if (!OVERFLOW_FITS.holds(why, peak.bytes - memory, spillSpace)) {
        return fail(OVER_SPILL_LIMIT, "spills more than spill_bytes allows", peak, why, run);
      }
    }
    return SPILLS_TO_DISK;
  }

  private static long floor(Footprint footprint, TaskState run) {
    return footprint.spillFloor().bytes(requireNonNull(run.spillable.need).holder(), run.threads());
  }

  /** Whether an error within the formulas' own would change the outcome. */
  private static boolean isNearLimit(Footprint footprint, Reasons why, TaskState run) {
    long memory = run.memoryBytes();
    long spillSpace = Budgets.spillBytes(why);
    long peak = run.spillable.bytes;
    boolean near = isNear(run.unspillable.bytes, memory, why) || isNear(peak, memory, why);
    if (!near && peak > memory && spillSpace > 0) {
      near =
          isNear(floor(footprint, run), memory, why)
              || (footprint.capsSpill() && isNear(peak, Saturating.add(memory, spillSpace), why));
    }
    if (near) {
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

  private static String subject(TaskState.Peak peak, TaskState run) {
    Physical operator = requireNonNull(peak.operator);
    Physical held =
        operator instanceof JoinOperator join ? join.buildSide(run) : operator.inputs.get(0);
    return "the " + requireNonNull(peak.need).holder().phrase + " " + held.label();
  }

  private static void explain(TaskState.Peak peak, Reasons why) {
    if (why.explaining()) {
      Need need = requireNonNull(peak.need);
      long beside = peak.bytes - need.bytes();
      why.detail(
          need.formula()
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
      String code, String cause, TaskState.Peak peak, Reasons why, TaskState run) {
    why.reject(
        code,
        why.explaining() ? subject(peak, run) + " " + cause : "",
        requireNonNull(peak.operator).position);
    return code;
  }
}

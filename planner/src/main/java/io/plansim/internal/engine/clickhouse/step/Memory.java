package io.plansim.internal.engine.clickhouse.step;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.EXTERNAL_GROUP_BY_BYTES;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.EXTERNAL_GROUP_BY_RATIO;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.EXTERNAL_SORT_BYTES;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.EXTERNAL_SORT_RATIO;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.HOST_MEMORY_BYTES;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MAX_MEMORY_USAGE_FOR_USER;
import static io.plansim.internal.engine.clickhouse.settings.JoinSettings.EXTERNAL_JOIN_BYTES;
import static io.plansim.internal.engine.clickhouse.settings.JoinSettings.EXTERNAL_JOIN_RATIO;
import static io.plansim.internal.plan.Measure.BYTES;
import static io.plansim.internal.plan.Relation.ABOVE;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.settings.Setting;

/** Where a step keeps its working data, and the two settings that say when it goes to disk. */
public final class Memory {
  public static final Memory JOIN = new Memory(EXTERNAL_JOIN_BYTES, EXTERNAL_JOIN_RATIO);
  public static final Memory GROUP_BY =
      new Memory(EXTERNAL_GROUP_BY_BYTES, EXTERNAL_GROUP_BY_RATIO);
  public static final Memory ORDER_BY = new Memory(EXTERNAL_SORT_BYTES, EXTERNAL_SORT_RATIO);

  public static final DecisionKind KIND = DecisionKind.strategy("memory");
  static final String FITS = "in memory";
  static final String ON_DISK = "spills";

  /** Hash tables and columns grow by doubling, so a few rows more can take far more memory. */
  private static final double ERROR_OF_FORMULA = 3;

  private static final double ERROR_OF_ESTIMATED_ROWS = 10;

  private static final double PEAK_OVER_THRESHOLD = 2.5;

  private final Setting.Whole bytes;
  private final Setting.Ratio ratio;
  private final Comparison exceedsBytes;
  private final Comparison exceedsShare;

  private Memory(Setting.Whole bytes, Setting.Ratio ratio) {
    this.bytes = bytes;
    this.ratio = ratio;
    this.exceedsBytes = Comparison.of(BYTES, "{0}", ABOVE, bytes);
    this.exceedsShare = Comparison.of(BYTES, "{0}", ABOVE, "its share of memory").from(ratio);
  }

  /** The server takes any ratio, and fails only the query whose step reads one of 1 or more. */
  public void checkRatio(Position at, Reasons why) {
    if (why.traced(why.get(ratio) >= 1)) {
      why.reject("invalid-setting", ratio.name() + " must be below 1", at);
    }
  }

  public boolean hasThreshold(Reasons why) {
    return why.traced(why.get(bytes) > 0 || why.get(ratio) > 0);
  }

  /** The rule of joins and aggregations: the smaller threshold that is not 0 counts. */
  public boolean exceedsEither(long needed, Estimate input, Reasons why) {
    if (!hasThreshold(why)) {
      why.cite(bytes);
      why.cite(ratio);
      return false;
    }
    return (why.traced(why.get(bytes) > 0) && exceedsBytes(needed, input, why))
        || (why.traced(why.get(ratio) > 0) && exceedsShare(needed, input, why));
  }

  /** The rule of sorts: the bytes must be set and exceeded, and the ratio must agree. */
  public boolean exceedsBoth(long needed, Estimate input, Reasons why) {
    if (why.traced(why.get(bytes) == 0)) {
      why.cite(bytes);
      return false;
    }
    return exceedsBytes(needed, input, why)
        && (why.traced(why.get(ratio) == 0) || exceedsShare(needed, input, why));
  }

  private boolean exceedsBytes(long needed, Estimate input, Reasons why) {
    return exceeds(exceedsBytes, needed, why.get(bytes), input, why);
  }

  private boolean exceedsShare(long needed, Estimate input, Reasons why) {
    return exceeds(exceedsShare, needed, share(why), input, why);
  }

  /** The query's own limit plays no part, so a query under a low one fails before it spills. */
  private long share(Reasons why) {
    long ofUser = why.get(MAX_MEMORY_USAGE_FOR_USER);
    long available =
        why.traced(ofUser > 0)
            ? Math.min(ofUser, why.get(HOST_MEMORY_BYTES))
            : why.get(HOST_MEMORY_BYTES);
    return (long) (why.get(ratio) * (double) available);
  }

  /** The smaller of the two thresholds that is not 0. */
  public long threshold(Reasons why) {
    return why.traced(why.get(bytes) == 0)
        ? share(why)
        : why.traced(why.get(ratio) == 0) ? why.get(bytes) : Math.min(why.get(bytes), share(why));
  }

  /** The most that a step holds. Fitted: one that spills peaks at over twice its threshold. */
  public long peak(long needed, boolean spills, Reasons why) {
    return spills
        ? Math.min(needed, (long) (PEAK_OVER_THRESHOLD * (double) threshold(why)))
        : needed;
  }

  /** Tests a size from a memory formula, and says how far the outcome can be trusted. */
  public static boolean exceeds(
      Comparison comparison, long needed, long bound, Estimate input, Reasons why) {
    boolean exceeded = why.holds(comparison, needed, bound);
    if (why.explaining()) {
      double error = errorOf(input);
      if ((double) needed * error >= (double) bound && (double) needed <= (double) bound * error) {
        why.estimated(
            "near the limit, so it may go either way: the memory may be off by a factor of "
                + Units.decimal(error));
      } else if (exceeded) {
        why.estimated("memory is worked out by a fitted formula");
      }
    }
    return exceeded;
  }

  /** The factor by which the memory of these rows may be off. */
  public static double errorOf(Estimate input) {
    return ERROR_OF_FORMULA * (input.exact() ? 1 : ERROR_OF_ESTIMATED_ROWS);
  }

  /** Closes a decision of {@link #KIND}. */
  public static boolean chose(boolean spills, Reasons why) {
    why.chose(spills ? ON_DISK : FITS);
    return spills;
  }

  /** Adds to a step the bytes that it holds, and those that it writes to disk and reads again. */
  public void charge(StepDraft step, long held, boolean spills, Reasons why) {
    if (spills) {
      long kept = Math.min(held, threshold(why));
      step.spills().detail(ON_DISK).work(step.work().writing(held).reading(held).holding(kept));
    } else {
      step.detail(FITS).work(step.work().holding(held));
    }
  }
}

package io.plansim.internal.engine.clickhouse.join;

import static io.plansim.internal.engine.clickhouse.settings.JoinSettings.MAX_BYTES_IN_JOIN;
import static io.plansim.internal.engine.clickhouse.settings.JoinSettings.MAX_ROWS_IN_JOIN;
import static io.plansim.internal.plan.Measure.BYTES;
import static io.plansim.internal.plan.Measure.COUNT;
import static io.plansim.internal.plan.Relation.ABOVE;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.clickhouse.settings.JoinAlgorithm;
import io.plansim.internal.engine.clickhouse.sort.SortStep;
import io.plansim.internal.engine.clickhouse.step.Memory;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.plan.Comparison;

/** Whether a join's build side stays in memory, goes to disk, or fails the query. */
final class JoinMemory {
  /** The default of {@code default_max_bytes_in_join}, for the algorithms that need some limit. */
  private static final long DEFAULT_MOST_BYTES = 1_000_000_000;

  private static final Comparison TOO_MANY_KEYS =
      Comparison.of(COUNT, "distinct keys", ABOVE, MAX_ROWS_IN_JOIN);
  private static final Comparison TOO_MANY_BYTES =
      Comparison.of(BYTES, "{0}", ABOVE, MAX_BYTES_IN_JOIN);
  private static final Comparison PAST_DEFAULT =
      Comparison.of(BYTES, "{0}", ABOVE, "default_max_bytes_in_join");

  private JoinMemory() {}

  static long heldBytes(JoinAlgorithm algorithm, JoinInput probe, JoinInput build) {
    return switch (algorithm) {
      case FULL_SORTING_MERGE -> Math.max(probe.rows().bytes(), build.rows().bytes());
      case PARTIAL_MERGE -> build.rows().bytes();
      default -> build.table().bytes();
    };
  }

  static boolean spills(
      JoinAlgorithm algorithm,
      long bytes,
      JoinInput build,
      String subject,
      Position at,
      Reasons why) {
    if (algorithm == JoinAlgorithm.FULL_SORTING_MERGE) {
      return SortStep.spills(bytes, build.rows(), subject, at, why);
    }
    why.deciding(Memory.KIND, subject, at)
        .about(algorithm == JoinAlgorithm.PARTIAL_MERGE ? "sorted rows" : "hash table");
    if (algorithm == JoinAlgorithm.GRACE_HASH) {
      why.remark("grace_hash writes temporary files at any size");
      return Memory.chose(true, why);
    }
    if (algorithm == JoinAlgorithm.AUTO || algorithm == JoinAlgorithm.PARTIAL_MERGE) {
      return Memory.chose(
          exceedsLimit(bytes, build, why) || exceedsDefault(bytes, build, why), why);
    }
    if (exceedsLimit(bytes, build, why)) {
      why.chose("fails");
      why.reject(
          "join-limit-exceeded",
          why.explaining()
              ? "the hash table of "
                  + build.name()
                  + " outgrows max_rows_in_join or max_bytes_in_join"
              : "",
          at);
      return false;
    }
    // It leaves room for the table to double.
    why.about("twice the hash table");
    return Memory.chose(
        Memory.JOIN.exceedsEither(Saturating.multiply(bytes, 2), build.rows(), why), why);
  }

  /** The most that the join holds. For a hash table on disk, this decides the buckets. */
  static long peakBytes(
      JoinAlgorithm algorithm,
      long bytes,
      boolean spills,
      JoinInput build,
      String subject,
      Position at,
      Reasons why) {
    long limit = why.get(MAX_BYTES_IN_JOIN);
    return switch (algorithm) {
      case FULL_SORTING_MERGE -> Memory.ORDER_BY.peak(bytes, spills, why);
      case GRACE_HASH -> GraceBuckets.decide(build, limit, subject, at, why);
      case AUTO, PARTIAL_MERGE ->
          spills ? Math.min(bytes, why.traced(limit > 0) ? limit : DEFAULT_MOST_BYTES) : bytes;
      default ->
          spills
              ? GraceBuckets.decide(
                  build, Math.max(1, Memory.JOIN.threshold(why) / 2), subject, at, why)
              : build.table().peakBytes();
    };
  }

  private static boolean exceedsLimit(long bytes, JoinInput build, Reasons why) {
    if (why.traced(why.get(MAX_ROWS_IN_JOIN) > 0)) {
      if (!build.rows().exact()) {
        why.estimated("the distinct keys are an estimate");
      }
      if (why.holds(TOO_MANY_KEYS, build.table().keys())) {
        return true;
      }
    }
    long most = why.get(MAX_BYTES_IN_JOIN);
    return why.traced(most > 0) && Memory.exceeds(TOO_MANY_BYTES, bytes, most, build.rows(), why);
  }

  private static boolean exceedsDefault(long bytes, JoinInput build, Reasons why) {
    return why.traced(why.get(MAX_ROWS_IN_JOIN) == 0 && why.get(MAX_BYTES_IN_JOIN) == 0)
        && Memory.exceeds(PAST_DEFAULT, bytes, DEFAULT_MOST_BYTES, build.rows(), why);
  }
}

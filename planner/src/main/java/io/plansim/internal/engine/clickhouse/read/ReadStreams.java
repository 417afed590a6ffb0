package io.plansim.internal.engine.clickhouse.read;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MAX_THREADS;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MIN_BYTES_PER_STREAM;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MIN_READ_TASK_SIZE;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MIN_ROWS_PER_STREAM;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.DecisionKind;

/** How many streams a plain MergeTree read spreads its granules over. */
final class ReadStreams {
  private static final DecisionKind KIND = DecisionKind.quantity("streams");

  /** The default of the table setting {@code index_granularity_bytes}. */
  private static final long GRANULE_BYTES = 10 * Units.MIB;

  /** A constant of the engine, whatever {@code merge_tree_min_read_task_size} is. */
  private static final long SMALLEST_TASK_GRANULES = 8;

  private ReadStreams() {}

  static long choose(Granules granules, long threads, String table, Reasons why) {
    why.deciding(KIND, table, null);
    long streams = streams(granules, threads, why);
    why.chose(streams);
    return streams;
  }

  private static long streams(Granules granules, long threads, Reasons why) {
    long perStream =
        Math.max(
            why.get(MIN_READ_TASK_SIZE),
            Math.max(
                Saturating.ceilDiv(why.get(MIN_ROWS_PER_STREAM), PartLayout.GRANULE_ROWS),
                Saturating.ceilDiv(why.get(MIN_BYTES_PER_STREAM), GRANULE_BYTES)));
    if (why.traced(
        granules.count() >= Saturating.multiply(threads, perStream)
            || granules.parts() >= threads)) {
      why.remark("enough to read for all of max_threads", MAX_THREADS);
      return threads;
    }
    long justified = why.traced(Saturating.ceilDiv(granules.count(), perStream));
    long streams =
        why.traced(justified <= granules.parts())
            ? granules.parts()
            : justified
                * Math.max(1, Math.min(threads / justified, perStream / SMALLEST_TASK_GRANULES));
    if (why.explaining()) {
      why.remark(
          "of at most %s, for %s in %s; a task wants %s"
              .formatted(
                  Units.count((double) threads, "thread"),
                  Units.count((double) granules.count(), "granule"),
                  Units.count((double) granules.parts(), "part"),
                  Units.count((double) perStream)),
          MAX_THREADS);
    }
    return why.traced(streams);
  }
}

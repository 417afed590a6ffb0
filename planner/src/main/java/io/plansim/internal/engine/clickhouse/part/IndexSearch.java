package io.plansim.internal.engine.clickhouse.part;

import com.google.common.collect.Range;
import io.plansim.internal.engine.clickhouse.index.KeyCondition;
import io.plansim.internal.engine.clickhouse.index.KeyValue;
import io.plansim.internal.engine.clickhouse.index.KeyVerdict;
import io.plansim.internal.engine.clickhouse.part.Selection.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * Finds the granules of one part that a condition cannot rule out. A granule spans from its first
 * key to the next granule's, both included, so {@code k >= X} at a boundary reads one more.
 */
final class IndexSearch {
  private static final int PROBES = 4;

  private final KeyCondition condition;
  private final LongFunction<List<KeyValue>> keyOfMark;
  private final List<Range<KeyValue>> bounds;
  private final Map<Long, List<KeyValue>> marks = new HashMap<>();
  private final List<Run> kept = new ArrayList<>();
  private long passing;

  IndexSearch(
      KeyCondition condition,
      LongFunction<List<KeyValue>> keyOfMark,
      List<Range<KeyValue>> bounds) {
    this.condition = condition;
    this.keyOfMark = keyOfMark;
    this.bounds = bounds;
  }

  /** Halves the runs that are in doubt. Past {@code mostOpen} of those, it samples each instead. */
  List<Run> runs(long granules, long mostOpen) {
    List<Run> open = List.of(new Run(0, granules));
    while (!open.isEmpty() && open.size() <= mostOpen) {
      List<Run> halves = new ArrayList<>();
      for (Run run : open) {
        KeyVerdict verdict = verdict(run.from(), run.until());
        long middle = run.from() + (run.until() - run.from()) / 2;
        if (verdict == KeyVerdict.SOME && middle > run.from()) {
          halves.addAll(List.of(new Run(run.from(), middle), new Run(middle, run.until())));
        } else if (verdict != KeyVerdict.NONE) {
          kept.add(run);
          passing += verdict == KeyVerdict.ALL ? run.until() - run.from() : 0;
        }
      }
      open = halves;
    }
    for (int i = 0; i < open.size(); i++) {
      sample(open.get(i), i);
    }
    kept.sort(Comparator.comparingLong(Run::from));
    return kept;
  }

  /** The golden ratio keeps the probes out of step with any period of the keys. */
  private void sample(Run run, int number) {
    long length = run.until() - run.from();
    long hits =
        IntStream.range(0, PROBES)
            .mapToLong(
                probe ->
                    run.from()
                        + (long) ((number * PROBES + probe) * 0.6180339887 % 1 * (double) length))
            .filter(granule -> verdict(granule, granule + 1) != KeyVerdict.NONE)
            .count();
    if (hits > 0 || verdict(run.from(), run.until()) != KeyVerdict.NONE) {
      kept.add(
          new Run(
              run.from(),
              run.from()
                  + Math.max(
                      1,
                      hits == PROBES
                          ? length
                          : Math.round((double) length * (double) hits / PROBES))));
    }
  }

  /** The granules in which every row passes. */
  long passing() {
    return passing;
  }

  private KeyVerdict verdict(long from, long until) {
    return condition.between(
        marks.computeIfAbsent(from, keyOfMark::apply),
        marks.computeIfAbsent(until, keyOfMark::apply),
        bounds);
  }
}

package io.plansim.internal.whatif.sweep;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.estimate.CloseCalls;
import io.plansim.internal.simulate.Simulation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * An axis cut into stretches, each of which has one plan or is unstable. Where close calls decide,
 * a {@link Walk} sees only whether they could matter; the plans that really come up are sampled.
 */
final class Stretches {
  private static final int FEWEST_SAMPLES = 48;
  private static final int MOST_SAMPLES = 240;

  /** A stretch is wide from one part in this many of its position. */
  private static final int WIDE = 100;

  /**
   * @param first where the walk enters it
   * @param plans the facts seen in it, each with a position that has them; those at {@code first}
   *     lead
   * @param isUnstable also with one plan seen, if rounding splits a tie that could give another
   */
  record Stretch(long first, long last, Map<Map<String, Object>, Long> plans, boolean isUnstable) {}

  private final Axis axis;
  private final long end;
  private final Cursor cursor;
  private final Cursor sampler;
  private final Walk walk;
  private boolean more;
  private long turns;

  Stretches(Simulation simulation, List<Fact> by, Axis axis, long start, long end) {
    this.axis = axis;
    this.end = end;
    this.cursor = new Cursor(simulation, by);
    this.sampler = new Cursor(simulation, by);
    this.walk = new Walk(cursor.along(axis), start, end);
    this.more = walk.advance();
  }

  /** Whether close calls could decide in the next stretch. */
  boolean nextWavers() {
    return cursor.wavers();
  }

  boolean hasNext() {
    return more;
  }

  /** The turns of a comparison passed so far. */
  long turns() {
    return turns;
  }

  /** Passes the turns that change no fact, until {@code mostTurns} have been passed in all. */
  Stretch next(long mostTurns) {
    long first = walk.position();
    long outline = cursor.outline();
    boolean wavers = cursor.wavers();
    Map<Map<String, Object>, Long> plans = new LinkedHashMap<>(Map.of(cursor.facts(), first));
    do {
      more = walk.advance();
    } while (more && ++turns < mostTurns && cursor.outline() == outline);
    long last = more ? walk.position() + Long.signum(first - walk.position()) : end;
    CloseCalls watched = CloseCalls.leaning(0);
    if (wavers) {
      sample(first, last, plans, watched);
    }
    // A tie may fall the other way too seldom to be sampled. Two costs that cross tie only briefly.
    boolean tied = watched.splitATie() && Math.abs(last - first) > first / WIDE;
    return new Stretch(first, last, plans, plans.size() > 1 || tied);
  }

  /** At even ratios, each moved a little, since round sizes round alike. */
  private void sample(
      long first, long last, Map<Map<String, Object>, Long> plans, CloseCalls watched) {
    SplittableRandom jitter = new SplittableRandom(0);
    double ratio = (last + 1.0) / (first + 1.0);
    long count = Math.min(MOST_SAMPLES, Math.abs(last - first));
    // A stride that shares no factor with the count visits every slot, and far-apart ones first.
    long stride = count == MOST_SAMPLES ? 149 : 1;
    for (long at = 0; at < count && (plans.size() == 1 || at < FEWEST_SAMPLES); at++) {
      double share = ((double) (at * stride % count) + jitter.nextDouble()) / (double) count;
      long position =
          count < MOST_SAMPLES
              ? first + (at + 1) * Long.signum(last - first)
              : Math.round((first + 1.0) * Math.pow(ratio, share) - 1);
      sampler.move(axis, position).run(watched);
      plans.putIfAbsent(sampler.facts(), position);
    }
  }
}

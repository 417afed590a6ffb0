package io.plansim.internal.bench.speed;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.engine.Probe;
import io.plansim.internal.engine.SizedQuery;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Range;
import io.plansim.internal.whatif.sweep.SettingAxis;
import io.plansim.internal.whatif.sweep.Sweep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** A cycle of what-if points across the flips of the setting that gives a query the most plans. */
final class Points {
  private static final int VALUES = 1024;
  private static final Pattern COUNTS =
      Pattern.compile("jobs|tasks|partitions|streams|secondaryQueries|inputStreams|scanPartitions");

  private final Probe probe;
  private final SizedQuery sized;
  private final Setting setting;
  private final long[] values;
  private int next;

  Points(Query query) {
    Simulation simulation = Simulation.of(query);
    Sweep sweep =
        simulation.explain().consulted().stream()
            .filter(read -> read instanceof Setting.Whole && !read.isReadAtPrepare())
            .map(read -> Sweep.of(simulation, SettingAxis.of(read).wholeRange(simulation)))
            .max(Comparator.comparingInt(swept -> swept.regions().size()))
            .orElseThrow();
    probe =
        simulation
            .newProbe()
            .want(
                query.engine().facts().all().stream()
                    .filter(
                        fact ->
                            fact.role() == Fact.Role.STRATEGY
                                || COUNTS.matcher(fact.name()).matches())
                    .toList());
    sized = simulation.sized();
    setting = ((SettingAxis) sweep.range().axis()).setting();
    values = spanning(sweep);
  }

  /** Decides the strategies and the counts of jobs at the next value. */
  long decideNext() {
    probe.hold(setting, values[next++ & (VALUES - 1)]).run(sized);
    return probe.factSignature();
  }

  /** Spaced by ratio from well below the first flip to well above the last, and then shuffled. */
  private static long[] spanning(Sweep sweep) {
    List<Sweep.Region> regions = sweep.regions();
    Range range = sweep.range();
    boolean flips = regions.size() > 1;
    long now = sweep.current().orElse(range.nearest(VALUES));
    double low = Math.max(1, (flips ? regions.get(1).from() : now) / 4.0);
    double high =
        Math.max(low + VALUES, (flips ? regions.get(regions.size() - 1).from() : now) * 4.0);
    List<Long> values = new ArrayList<>();
    for (int at = 0; at < VALUES; at++) {
      values.add(range.nearest((long) (low * Math.pow(high / low, at / (VALUES - 1.0)))));
    }
    Collections.shuffle(values, new Random(1));
    return values.stream().mapToLong(Long::longValue).toArray();
  }
}

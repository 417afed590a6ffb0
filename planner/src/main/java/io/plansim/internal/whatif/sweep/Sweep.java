package io.plansim.internal.whatif.sweep;

import io.plansim.internal.engine.Engine;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.Limit;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.PlanDiff;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The exact regions of one axis.
 *
 * @param by the facts that tell regions apart; {@code error} always does
 * @param current where the query stands on the axis
 * @param regions rising and without gaps; stable neighbours differ in their facts
 */
public record Sweep(Range range, List<Fact> by, OptionalLong current, List<Region> regions) {
  public static final Limit REGIONS =
      new Limit("regions in one sweep; narrow the range, or sweep by fewer facts", 20_000);
  public static final Limit STRETCHES =
      new Limit("turns of a comparison in one sweep; narrow the range", 200_000);

  /**
   * Positions, both inclusive, at which the facts are the same; or, if it is unstable, at which
   * they alternate.
   *
   * @param plans the facts seen in it; first those at its lower end
   */
  public record Region(long from, long to, List<Map<String, Object>> plans) {
    public Map<String, Object> facts() {
      return plans.get(0);
    }

    public boolean isUnstable() {
      return plans.size() > 1;
    }

    private boolean goesOnIn(Region next) {
      return isUnstable() == next.isUnstable() && !Collections.disjoint(plans, next.plans);
    }

    private Region through(Region next) {
      return new Region(
          from, next.to, Stream.concat(plans.stream(), next.plans.stream()).distinct().toList());
    }
  }

  /** By the engine's strategies. */
  public static Sweep of(Simulation simulation, Range range) {
    return of(simulation, range, simulation.query().engine().facts().strategies());
  }

  public static Sweep of(Simulation simulation, Range range, List<Fact> by) {
    Stretches stretches = new Stretches(simulation, by, range.axis(), range.from(), range.to());
    List<Region> regions = new ArrayList<>();
    while (stretches.hasNext()) {
      Stretches.Stretch stretch = stretches.next(STRETCHES.most() + 1);
      STRETCHES.check(stretches.turns());
      Region next =
          new Region(stretch.first(), stretch.last(), List.copyOf(stretch.plans().keySet()));
      int last = regions.size() - 1;
      if (last >= 0 && regions.get(last).goesOnIn(next)) {
        regions.set(last, regions.get(last).through(next));
      } else {
        regions.add(next);
        REGIONS.check(regions.size());
      }
    }
    return new Sweep(range, by, range.axis().current(simulation), List.copyOf(regions));
  }

  /** The facts that {@code --by} names; with no names, the engine's strategies. */
  public static List<Fact> factsNamed(List<String> names, Engine engine) {
    return names.isEmpty()
        ? engine.facts().strategies()
        : names.stream().map(name -> engine.facts().named(name.strip())).distinct().toList();
  }

  /** Every fact that a region may hold. */
  public static List<Fact> withError(List<Fact> by) {
    return Stream.concat(by.stream(), Stream.of(Fact.ERROR)).distinct().toList();
  }

  public boolean isCurrent(Region region) {
    return current.stream().anyMatch(now -> region.from() <= now && now <= region.to());
  }

  /** What changes, and why, from the last value before a region to its first. */
  public PlanDiff entering(Region region, Simulation simulation) {
    Cursor cursor = new Cursor(simulation, by);
    Plan before = cursor.move(range.axis(), range.nearest(region.from() - 1)).explain();
    return PlanDiff.of(before, cursor.move(range.axis(), region.from()).explain());
  }
}

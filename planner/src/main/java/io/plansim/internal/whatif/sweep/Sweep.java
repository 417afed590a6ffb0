package io.plansim.internal.whatif.sweep;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.Limit;
import io.plansim.internal.json.Json;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.PlanDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The exact regions of one axis.
 *
 * @param by the facts that tell regions apart; {@code error} always does
 * @param current where the query stands on the axis
 * @param regions rising and without gaps; neighbours differ in their facts
 */
public record Sweep(Range range, List<Fact> by, OptionalLong current, List<Region> regions) {
  public static final Limit REGIONS =
      new Limit("regions in one sweep; narrow the range, or sweep by fewer facts", 20_000);
  public static final Limit STRETCHES =
      new Limit("turns of a comparison in one sweep; narrow the range", 200_000);

  /** Positions, both inclusive, at which the facts are the same. */
  public record Region(long from, long to, Map<String, Object> facts) {}

  /** By the engine's strategies. */
  public static Sweep of(Simulation simulation, Range range) {
    return of(simulation, range, simulation.query().engine().facts().strategies());
  }

  public static Sweep of(Simulation simulation, Range range, List<Fact> by) {
    Cursor cursor = new Cursor(simulation, by);
    Walk walk = new Walk(cursor.along(range.axis()), range.from(), range.to());
    walk.advance();
    List<Region> regions = new ArrayList<>();
    long from = range.from();
    long signature = cursor.signature();
    Map<String, Object> facts = cursor.facts();
    for (long stretches = 2; walk.advance(); stretches++) {
      STRETCHES.check(stretches);
      if (cursor.signature() != signature) {
        signature = cursor.signature();
        Map<String, Object> next = cursor.facts();
        if (!next.equals(facts)) {
          regions.add(new Region(from, walk.position() - 1, facts));
          REGIONS.check(regions.size() + 1L);
          from = walk.position();
          facts = next;
        }
      }
    }
    regions.add(new Region(from, range.to(), facts));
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

  public ObjectNode toJson() {
    Axis axis = range.axis();
    ObjectNode json = Json.object().put("vary", axis.name()).put("unit", axis.unit());
    json.set("current", Json.of(current.isEmpty() ? null : axis.value(current.getAsLong())));
    json.set("by", Json.of(by.stream().map(Fact::name).toList()));
    return json.set("regions", Json.array(regions, this::toJson));
  }

  /** The texts are exact where a reader of JSON would round a number above 2^53. */
  private ObjectNode toJson(Region region) {
    Axis axis = range.axis();
    ObjectNode json = Json.object();
    json.set("from", Json.of(axis.value(region.from())));
    json.set("to", Json.of(axis.value(region.to())));
    json.put("fromText", axis.text(region.from())).put("toText", axis.text(region.to()));
    json.put("current", isCurrent(region));
    return json.set("facts", Json.of(region.facts()));
  }
}

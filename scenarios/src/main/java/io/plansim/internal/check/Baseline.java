package io.plansim.internal.check;

import com.google.common.hash.Hashing;
import io.plansim.internal.catalog.DatedNames;
import io.plansim.internal.catalog.TableGroup;
import io.plansim.internal.cost.Schedule;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.settings.Affects;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.SettingValue;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.PlanCost;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The cost of a plan when its snapshot was written, and what that cost came from.
 *
 * @param source a hash of the script, its libraries and its settings. While it holds, only
 *     statistics have changed.
 * @param settings those that were given a value, by name
 * @param inputs by the name of each table, or of each series
 */
record Baseline(
    long jobs,
    long jobMemoryBytes,
    double slotSeconds,
    String source,
    Map<String, String> settings,
    Map<String, Input> inputs) {
  private static final int HASH_DIGITS = 12;

  /**
   * The tables of one series that the query reads.
   *
   * @param listed all that the catalog has in their directory, which tells a longer range from a
   *     longer history
   */
  record Input(long bytes, long tables, long listed) {}

  static Baseline of(Simulation simulation, Plan plan) {
    Query query = simulation.query();
    Schedule cost = PlanCost.of(plan, query.engine()).schedule();
    Map<String, String> settings = new TreeMap<>();
    settingsOf(simulation)
        .forEach(
            (name, value) -> settings.put(name, Objects.requireNonNullElse(value.text(), "unset")));
    Map<String, Input> inputs = new TreeMap<>();
    groupsOf(simulation)
        .forEach((name, group) -> inputs.put(name, inputOf(name, group, query.sizes())));
    double slotSeconds =
        BigDecimal.valueOf(cost.slotSeconds()).round(new MathContext(4)).doubleValue();
    return new Baseline(
        cost.total().jobs(),
        cost.total().jobMemoryBytes(),
        slotSeconds,
        sourceOf(query),
        settings,
        inputs);
  }

  /** The last value of each setting that has one and can bear on a plan. */
  static Map<String, SettingValue> settingsOf(Simulation simulation) {
    Map<String, SettingValue> values = new TreeMap<>();
    simulation.changes().stream()
        .map(Session.Change::after)
        .filter(value -> value.setting().affects() != Affects.NONE)
        .forEach(value -> values.put(value.setting().name(), value));
    return values;
  }

  static Map<String, TableGroup> groupsOf(Simulation simulation) {
    Map<String, TableGroup> groups = new LinkedHashMap<>();
    for (TableGroup group : simulation.tableGroups()) {
      groups.put(
          group.tables().size() == 1 ? TableGroup.seriesOf(group.tables().get(0)) : group.name(),
          group);
    }
    return groups;
  }

  private static Input inputOf(String name, TableGroup group, Sizes sizes) {
    String first = group.tables().get(0).name();
    String directory = first.substring(0, first.lastIndexOf('/') + 1);
    long listed = name.contains("*") ? sizes.catalog().under(directory).size() : 1;
    return new Input(sizes.bytes(group), group.tables().size(), listed);
  }

  /** Ask once the query is prepared, since that finds its libraries. */
  static String sourceOf(Query query) {
    List<String> parts =
        new ArrayList<>(
            List.of(
                query.engine().name(),
                query.engine().chosenVersion().orElse(""),
                query.defaults(),
                query.script().text()));
    query.libraries().loaded().values().forEach(library -> parts.add(library.text()));
    query.request().assignments().forEach(one -> parts.add(one.name() + "=" + one.value()));
    new TreeMap<>(query.parameters())
        .forEach((name, value) -> parts.add(name + "=" + DatedNames.masked(value)));
    return Hashing.sha256()
        .hashString(String.join("\n", parts), StandardCharsets.UTF_8)
        .toString()
        .substring(0, HASH_DIGITS);
  }
}

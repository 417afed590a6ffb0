package io.plansim;

import static io.plansim.PlanSimException.published;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.SettingAxis;
import io.plansim.internal.whatif.sweep.Sweep;
import io.plansim.internal.whatif.sweep.TableAxis;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A script that is parsed, bound and rewritten, ready to be decided at any settings and sizes. It
 * is immutable, and threads may share it. A changed copy shares the preparation, unless the change
 * is to a setting that preparing reads.
 *
 * <pre>{@code
 * PreparedQuery query = PlanSim.of("yql", Path.of("shop.yaml")).prepare(Path.of("revenue.sql"));
 * Explanation plan = query.with("yt.MapJoinLimit", "4G").scale("users", 3).explain();
 * }</pre>
 */
public final class PreparedQuery {
  private final Simulation simulation;
  private final Timing timing;

  PreparedQuery(Simulation simulation, Timing timing) {
    this.simulation = simulation;
    this.timing = timing;
  }

  /**
   * The engine that plans it.
   *
   * @return one of {@link PlanSim#engines}
   */
  public String engine() {
    return simulation.query().engine().name();
  }

  /**
   * The tables that it reads.
   *
   * @return their names in the catalog, in the order of first use
   */
  public List<String> tables() {
    return simulation.tables().stream().map(Table::qualifiedName).toList();
  }

  /**
   * Gives a setting a value that overrides even the script, as {@code diff --with} does.
   *
   * @param name as the engine spells it
   * @param value as the engine spells it
   * @return the changed copy
   */
  public PreparedQuery with(String name, String value) {
    return changed(
        () -> simulation.holding(simulation.query().engine().settings().meantBy(name), value));
  }

  /**
   * Multiplies every table that the catalog does not mark as fixed.
   *
   * @param factor from 0 up
   * @return the changed copy
   */
  public PreparedQuery scale(double factor) {
    return resized(sizes -> sizes.scaled(factor));
  }

  /**
   * Multiplies one table.
   *
   * @param table its name in the catalog, or a directory of tables
   * @param factor from 0 up
   * @return the changed copy
   */
  public PreparedQuery scale(String table, double factor) {
    return resized(sizes -> sizes.scaled(table, factor));
  }

  /**
   * Overrules the estimate of a named part of the query.
   *
   * @param name a {@code $name}, an alias or a function
   * @param pin what is known of it
   * @return the changed copy
   */
  public PreparedQuery pin(String name, Pin pin) {
    return resized(sizes -> pin.applyTo(sizes, name));
  }

  /**
   * Prepares it again for another version of the engine.
   *
   * @param version one of {@link PlanSim#engineVersions}
   * @return the changed copy
   */
  public PreparedQuery engineVersion(String version) {
    return changed(() -> Simulation.of(simulation.query().withEngineVersion(version)));
  }

  /**
   * Decides, keeping every reason.
   *
   * @return the plan
   */
  public Explanation explain() {
    return published(() -> new Explanation(simulation, timing));
  }

  /**
   * Something to move a {@link Point} along.
   *
   * @param name a setting, or {@code scale:TABLE} for a table's bytes, as {@code --vary} takes it
   * @return the variable
   */
  public Variable variable(String name) {
    return published(() -> new Variable(Axis.named(name, simulation), simulation.query()));
  }

  /**
   * The variables that can change this plan.
   *
   * @return the settings that its rules read, and then the size of each table
   */
  public List<Variable> variables() {
    return Stream.concat(
            SettingAxis.bearingOn(simulation, simulation.explain()).stream(),
            TableAxis.eachOf(simulation).stream())
        .map(axis -> new Variable(axis, simulation.query()))
        .toList();
  }

  /**
   * A point that starts where this query stands.
   *
   * @param facts those to follow besides {@code error}; with none named, all. Fewer are faster
   * @return a point for one thread
   */
  public Point newPoint(String... facts) {
    Engine engine = simulation.query().engine();
    return published(
        () ->
            new Point(
                simulation,
                timing,
                facts.length == 0
                    ? engine.facts().all()
                    : Sweep.factsNamed(List.of(facts), engine)));
  }

  /**
   * The facts that pick among a few ways to run. Sweeps tell plans apart by these.
   *
   * @return their names
   */
  public List<String> strategyFacts() {
    return simulation.query().engine().facts().strategies().stream()
        .map(fact -> fact.name())
        .toList();
  }

  private PreparedQuery resized(UnaryOperator<Sizes> change) {
    return changed(() -> simulation.resized(change.apply(simulation.query().sizes())));
  }

  private PreparedQuery changed(Supplier<Simulation> change) {
    return new PreparedQuery(published(change), timing);
  }
}

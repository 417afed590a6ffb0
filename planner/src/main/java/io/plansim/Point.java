package io.plansim;

import io.plansim.internal.cost.TotalCost;
import io.plansim.internal.input.InputException;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Cursor;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A query at settings and sizes that you move, for loops over many values. It builds no explanation
 * and reuses its buffers, so it belongs to one thread: give each thread its own, from one shared
 * {@link PreparedQuery}. A value that is set stays, and overrides even the script.
 */
public final class Point {
  private final Query query;
  private final Profile profile;
  private final List<io.plansim.internal.engine.Fact> followed;
  private final Cursor cursor;
  private boolean decided;

  Point(Simulation simulation, Profile profile, List<io.plansim.internal.engine.Fact> followed) {
    this.query = simulation.query();
    this.profile = profile;
    this.followed = io.plansim.internal.whatif.sweep.Sweep.withError(followed);
    this.cursor = new Cursor(simulation, followed);
  }

  /**
   * Moves to a count or a size.
   *
   * @param variable from {@link PreparedQuery#variable}
   * @param value in the variable's unit
   * @return this
   */
  public Point set(Variable variable, long value) {
    return move(variable, variable.positionOf(value));
  }

  /**
   * Moves to a ratio.
   *
   * @param variable from {@link PreparedQuery#variable}
   * @param value from 0 up
   * @return this
   */
  public Point set(Variable variable, double value) {
    return move(variable, variable.positionOf(value));
  }

  /**
   * Moves to a value of any kind.
   *
   * @param variable from {@link PreparedQuery#variable}
   * @param value such as {@code 4G} or {@code true}
   * @return this
   */
  public Point set(Variable variable, String value) {
    return move(variable, variable.positionOf(value));
  }

  /**
   * Decides here without building any result: the cheapest way to tell plans apart.
   *
   * @return a hash that differs where the followed facts do; it holds only within one process
   */
  public long signature() {
    if (!decided) {
      try {
        cursor.state();
      } catch (InputException e) {
        throw PlanSimException.of(e);
      }
      decided = true;
    }
    return cursor.signature();
  }

  /**
   * The followed facts here.
   *
   * @return as {@link Explanation#facts} has them
   */
  public Map<String, Object> facts() {
    signature();
    return cursor.facts();
  }

  /**
   * One of the followed facts.
   *
   * @param name as the engine's page lists it
   * @return the fact; it has no values if the plan here lacks it
   */
  public Fact fact(String name) {
    Fact fact = Fact.among(facts(), name, query.engine());
    if (followed.stream().noneMatch(one -> one.name().equals(fact.name()))) {
      throw PlanSimException.saying("this point does not follow " + name + "; name it in newPoint");
    }
    return fact;
  }

  /**
   * The cost here.
   *
   * @return the cost; empty if the engine would reject the query
   */
  public Optional<Cost> cost() {
    decided = false;
    try {
      TotalCost total = cursor.cost(profile.inner);
      return total == null
          ? Optional.empty()
          : Optional.of(Cost.of(total.work(), total.slotSeconds(), total.wallSeconds()));
    } catch (InputException e) {
      throw PlanSimException.of(e);
    }
  }

  /**
   * The query as it stands here, to explain it or to ask it more.
   *
   * @return an immutable copy
   */
  public PreparedQuery query() {
    return new PreparedQuery(PlanSimException.published(cursor::here), profile);
  }

  private Point move(Variable variable, long position) {
    cursor.move(variable.axisIn(query), position);
    decided = false;
    return this;
  }
}

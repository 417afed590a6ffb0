package io.plansim.junit;

import static org.junit.jupiter.api.Assertions.fail;

import io.plansim.Decision;
import io.plansim.Explanation;
import io.plansim.Headroom;
import io.plansim.PlanSimException;
import io.plansim.internal.number.Units;
import io.plansim.internal.scenario.FactValues;
import io.plansim.internal.text.FactText;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Fluent assertions on a plan. Each failure prints the plan's explanation.
 *
 * <pre>{@code
 * assertThatPlan(plan).hasFact("joins", List.of("map")).neverUses("common").hasAtMostJobs(500);
 * }</pre>
 */
public final class PlanAssert {
  private final Explanation plan;

  private PlanAssert(Explanation plan) {
    this.plan = plan;
  }

  /**
   * Starts a chain of assertions.
   *
   * @param plan the plan under test
   * @return the first link
   */
  public static PlanAssert assertThatPlan(Explanation plan) {
    return new PlanAssert(plan);
  }

  /**
   * The engine would run the query. Every assertion but {@link #isRejectedWith} implies this.
   *
   * @return this
   */
  public PlanAssert isAccepted() {
    return require(
        plan.error().isEmpty(), "expected a plan, but the engine would reject the query");
  }

  /**
   * The engine would reject the query.
   *
   * @param code the fact {@code error}, such as {@code out-of-memory}
   * @return this
   */
  public PlanAssert isRejectedWith(String code) {
    return require(
        plan.error().equals(Optional.of(code)),
        "error is " + plan.error().orElse("none") + ", expected " + code);
  }

  /**
   * A fact has a value.
   *
   * @param name as the engine's page lists it
   * @param expected a string, number or boolean, or a list of those
   * @return this
   */
  public PlanAssert hasFact(String name, Object expected) {
    Object actual = plan.facts().get(name);
    return isAccepted()
        .require(
            FactValues.same(expected, actual),
            name + " is " + FactText.of(actual) + ", expected " + FactText.of(expected));
  }

  /**
   * Some decision picks a strategy.
   *
   * @param strategy such as {@code map}
   * @return this
   */
  public PlanAssert uses(String strategy) {
    return isAccepted()
        .require(isUsed(strategy), "expected " + strategy + ", but the plan does not use it");
  }

  /**
   * No decision picks a strategy.
   *
   * @param strategy such as {@code common}
   * @return this
   */
  public PlanAssert neverUses(String strategy) {
    return isAccepted()
        .require(!isUsed(strategy), "expected no " + strategy + ", but the plan uses it");
  }

  /**
   * The jobs of all steps together stay within a bound.
   *
   * @param most the bound, inclusive
   * @return this
   */
  public PlanAssert hasAtMostJobs(long most) {
    return isAccepted()
        .require(
            plan.jobs() <= most, "the plan has " + plan.jobs() + " jobs, expected at most " + most);
  }

  /**
   * One join has a strategy.
   *
   * @param name a table or alias that the join brings in, or the join's line
   * @param strategy such as {@code map}
   * @return this
   */
  public PlanAssert joins(String name, String strategy) {
    isAccepted();
    Decision join;
    try {
      join = plan.join(name);
    } catch (PlanSimException unknown) {
      return require(false, String.valueOf(unknown.getMessage()));
    }
    return require(
        join.choice().equals(strategy),
        join.key() + " is " + join.choice() + ", expected " + strategy);
  }

  /**
   * No strategy flips as the tables that are not fixed grow, each alone or all together.
   *
   * @param factor how many times larger they may get, above 1
   * @return this
   */
  public PlanAssert hasHeadroom(double factor) {
    return isAccepted().survives(factor, plan.query().firstFlip(factor));
  }

  /**
   * No strategy flips as one table grows.
   *
   * @param table its name, or a directory of tables
   * @param factor how many times larger it may get, above 1
   * @return this
   */
  public PlanAssert hasHeadroom(String table, double factor) {
    return isAccepted().survives(factor, plan.query().firstFlip(table, factor));
  }

  private PlanAssert survives(double factor, Optional<Headroom.Margin> flip) {
    return require(
        flip.isEmpty(),
        "the plan does not survive "
            + Units.decimal(factor)
            + "x growth: "
            + flip.map(Headroom.Margin::text).orElse(""));
  }

  private boolean isUsed(String strategy) {
    return plan.strategies().containsValue(strategy)
        || plan.facts().values().stream()
            .anyMatch(
                value ->
                    (value instanceof Collection<?> items ? items : List.of(value))
                        .contains(strategy));
  }

  private PlanAssert require(boolean holds, String problem) {
    if (!holds) {
      fail(problem + "\n\n" + plan.text());
    }
    return this;
  }
}

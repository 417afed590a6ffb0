package io.plansim.internal.whatif.advice;

import io.plansim.internal.document.Quantities;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.whatif.CostLine;
import java.util.Optional;

/** A bound on one total of the whole plan, such as {@code jobs<=500}. */
record QuantityGoal(CostLine line, GoalSign demand, long bound) implements Goal {
  /** Empty if the name is no quantity's, or the sign is no bound. */
  static Optional<Goal> of(String name, GoalSign demand, String value) {
    for (CostLine line : CostLine.values()) {
      if (demand.isBound() && !line.isModelled() && line.name().equalsIgnoreCase(name)) {
        long bound =
            line == CostLine.JOBS
                ? Quantities.count(value, name, null)
                : Quantities.bytes(value, name, null);
        return Optional.of(new QuantityGoal(line, demand, bound));
      }
    }
    return Optional.empty();
  }

  @Override
  public String text() {
    return demand.words() + line.phrase((double) bound);
  }

  @Override
  public double shortfall(Plan plan) {
    return demand.excess((double) line.quantity(plan.work()), (double) bound);
  }

  @Override
  public String standing(Plan plan) {
    return line.phrase((double) line.quantity(plan.work()));
  }
}

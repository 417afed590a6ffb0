package io.plansim.internal.bench;

import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.scenario.FactValues;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A plan beside the facts that the real engine gave. */
public record CheckedPlan(Plan plan, Map<String, ? extends @Nullable Object> real) {
  public List<String> wrongFacts() {
    return real.keySet().stream()
        .filter(fact -> !FactValues.same(real.get(fact), FactValues.of(plan, fact)))
        .toList();
  }

  public boolean isExact(String fact) {
    return plan.certainty().getOrDefault(fact, Certainty.EXACT) == Certainty.EXACT;
  }

  public int exactFacts() {
    return (int) real.keySet().stream().filter(this::isExact).count();
  }

  /** Whether a wrong fact is labelled exact. */
  public boolean misleads() {
    return wrongFacts().stream().anyMatch(this::isExact);
  }
}

package io.plansim.internal.check;

import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Plan;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is pinned of one plan: its strategies, and no size or count, so that it outlasts a drift in
 * the statistics.
 *
 * @param decisions the choice of each strategy decision, by its key
 */
record Snapshot(Map<String, @Nullable Object> facts, Map<String, String> decisions) {
  static Snapshot of(Plan plan) {
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.putAll(plan.facts());
    facts.keySet().retainAll(plan.strategyFacts());
    Map<String, String> decisions = new LinkedHashMap<>();
    for (Decision decision : plan.decisions()) {
      if (decision.kind().isStrategy()) {
        decisions.put(decision.key(), decision.choice());
      }
    }
    return new Snapshot(facts, decisions);
  }
}

package io.plansim.internal.check;

import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Plan;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What is pinned of one plan. Its strategies have no size, count or date, so that they outlast a
 * drift in the statistics.
 *
 * @param decisions the choice of each strategy decision, by its key
 * @param cost null in a snapshot of version 1, and for a rejected query
 */
record Snapshot(
    Map<String, @Nullable Object> facts, Map<String, String> decisions, @Nullable Baseline cost) {
  static Snapshot of(Plan plan, DateFree names) {
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.putAll(plan.facts());
    facts.keySet().retainAll(plan.strategyFacts());
    Map<String, String> decisions = new LinkedHashMap<>();
    strategies(plan).forEach(decision -> decisions.put(decision.key(), decision.choice()));
    return new Snapshot(facts, decisions, null).renamed(names::written);
  }

  static List<Decision> strategies(Plan plan) {
    return plan.decisions().stream().filter(decision -> decision.kind().isStrategy()).toList();
  }

  /** With each name in another form, in the same order. */
  Snapshot renamed(UnaryOperator<String> form) {
    Map<String, @Nullable Object> newFacts = new LinkedHashMap<>();
    facts.forEach((name, value) -> newFacts.put(name, DateFree.fact(value, form)));
    Map<String, String> newDecisions = new LinkedHashMap<>();
    Iterator<String> choices = decisions.values().iterator();
    DateFree.keys(decisions.keySet(), form)
        .forEach(key -> newDecisions.put(key, form.apply(choices.next())));
    return new Snapshot(newFacts, newDecisions, cost);
  }

  Snapshot withCost(@Nullable Baseline baseline) {
    return new Snapshot(facts, decisions, baseline);
  }
}

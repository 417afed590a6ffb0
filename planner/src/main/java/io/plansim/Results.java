package io.plansim;

import io.plansim.internal.cost.StepCost;
import io.plansim.internal.plan.Caveat;
import io.plansim.internal.plan.Finding;
import io.plansim.internal.whatif.PlanCost;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Copies the parts of a plan into their public types. */
final class Results {
  private Results() {}

  static Step step(io.plansim.internal.plan.Step step, StepCost cost) {
    return new Step(
        step.id(),
        step.operation(),
        step.title(),
        step.strategy(),
        List.copyOf(step.details()),
        List.copyOf(step.tables()),
        List.copyOf(step.inputs()),
        List.copyOf(step.waitsFor()),
        step.rows(),
        step.bytes(),
        step.spills(),
        mapValues(step.spec(), value -> value),
        Cost.of(cost.work(), cost.slotSeconds(), cost.seconds()),
        Certainty.of(step.certainty()),
        decisions(step.decisions()),
        Place.of(step.position()));
  }

  static List<Decision> decisions(List<io.plansim.internal.plan.Decision> decisions) {
    return decisions.stream().map(Results::decision).toList();
  }

  static Decision decision(io.plansim.internal.plan.Decision decision) {
    return new Decision(
        decision.key(),
        decision.kind().name(),
        decision.kind().isStrategy(),
        decision.subject(),
        decision.choice(),
        Certainty.of(decision.certainty()),
        decision.caveats().stream().map(Caveat::reason).toList(),
        reasons(decision.premises()),
        decision.alternatives().stream()
            .map(
                option ->
                    new Decision.Alternative(
                        option.name(), option.won(), reasons(option.findings())))
            .toList(),
        Place.of(decision.position()));
  }

  /** A rejected plan stops short, so it has none. */
  static Optional<Cost> cost(PlanCost cost) {
    return cost.plan().refusal() == null ? Optional.of(Cost.of(cost.schedule())) : Optional.empty();
  }

  /** Keeps the order. */
  static <A, B> Map<String, B> mapValues(Map<String, A> map, Function<A, B> change) {
    Map<String, B> changed = new LinkedHashMap<>();
    map.forEach((key, value) -> changed.put(key, change.apply(value)));
    return Collections.unmodifiableMap(changed);
  }

  private static List<Decision.Reason> reasons(List<Finding> findings) {
    return findings.stream().map(Results::reason).toList();
  }

  private static Decision.Reason reason(Finding finding) {
    return new Decision.Reason(
        finding.text(),
        Optional.ofNullable(finding.setting()).map(value -> value.setting().name()),
        finding instanceof Finding.Compared test
            ? Optional.of(new Decision.Comparison(test.measured(), test.bound(), test.held()))
            : Optional.empty());
  }
}

package io.plansim.internal.simulate;

import io.plansim.internal.engine.Probe;
import io.plansim.internal.engine.SizedQuery;
import io.plansim.internal.estimate.CloseCalls;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.plan.Decision;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the decisions that {@link CloseCalls} make at a query's own sizes. */
final class Instability {
  private Instability() {}

  /** Those that a lean one way or the other changes. */
  static Predicate<Decision> of(Simulation simulation) {
    Sizes sizes = simulation.query().sizes();
    Probe probe = simulation.newProbe().want(simulation.query().engine().facts().strategies());
    SizedQuery down = simulation.at(sizes.with(CloseCalls.leaning(-1)));
    SizedQuery up = simulation.at(sizes.with(CloseCalls.leaning(1)));
    probe.run(down);
    long signature = probe.factSignature();
    probe.run(up);
    if (probe.factSignature() == signature) {
      return decision -> false;
    }
    Map<String, String> low = choices(probe, down);
    Map<String, String> high = choices(probe, up);
    return decision ->
        decision.kind().isStrategy()
            && (!decision.choice().equals(low.get(decision.key()))
                || !decision.choice().equals(high.get(decision.key())));
  }

  private static Map<String, String> choices(Probe probe, SizedQuery query) {
    return probe.explain(query).decisions().stream()
        .collect(Collectors.toMap(Decision::key, Decision::choice, (first, second) -> first));
  }
}

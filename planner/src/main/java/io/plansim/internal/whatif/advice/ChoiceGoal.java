package io.plansim.internal.whatif.advice;

import io.plansim.internal.engine.Engine;
import io.plansim.internal.input.InputException;
import io.plansim.internal.plan.Alternative;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.plan.Finding;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.whatif.NamedDecisions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A choice for one decision, as in {@code join:users=map}, or for all of a kind, as in {@code
 * join=map}.
 *
 * @param name words of the decision's subject, or its line; empty for all of the kind
 */
record ChoiceGoal(String kind, String name, GoalSign demand, String choice) implements Goal {
  /** Empty if the target is no kind of decision, or is rather a fact's name. */
  static Optional<Goal> of(
      String target, GoalSign demand, String choice, Engine engine, Plan plan) {
    int colon = target.indexOf(':');
    String kind = (colon < 0 ? target : target.substring(0, colon)).strip();
    List<Decision> ofKind = ofKind(kind, plan);
    boolean isFact = engine.facts().all().stream().anyMatch(f -> f.name().equalsIgnoreCase(kind));
    if (colon < 0
        && (isFact || (ofKind.isEmpty() && !GoalSign.alike(kind, DecisionKind.JOIN.name())))) {
      return Optional.empty();
    }
    if (demand.isBound()) {
      throw new InputException("a choice has no order; write " + target + "=" + choice);
    }
    String name = colon < 0 ? "" : target.substring(colon + 1).strip();
    ChoiceGoal goal = new ChoiceGoal(kind, name, demand, choice);
    // A rejected plan stops short of some decisions, so it cannot show a name to be wrong.
    if (plan.refusal() == null && goal.targets(plan).isEmpty()) {
      List<String> known =
          (ofKind.isEmpty() ? plan.decisions() : ofKind)
              .stream()
                  .filter(decision -> decision.kind().isStrategy())
                  .map(Decision::key)
                  .toList();
      throw new InputException(
          ("the plan has no " + kind + " " + name).strip()
              + (known.isEmpty() ? "" : "; it has: " + String.join("; ", known)));
    }
    return Optional.of(goal);
  }

  private static List<Decision> ofKind(String kind, Plan plan) {
    return plan.decisions().stream()
        .filter(decision -> GoalSign.alike(decision.kind().name(), kind))
        .toList();
  }

  private List<Decision> targets(Plan plan) {
    List<Decision> all = ofKind(kind, plan);
    return name.isEmpty() ? all : NamedDecisions.among(all, name);
  }

  private List<Decision> missed(Plan plan) {
    return targets(plan).stream()
        .filter(decision -> !demand.accepts(decision.choice(), choice))
        .toList();
  }

  @Override
  public String text() {
    String which = name.isEmpty() ? "every " + kind : "the " + kind + " of " + name;
    return demand.words() + choice + " for " + which.replaceFirst("of (\\d+)$", "on line $1");
  }

  @Override
  public double shortfall(Plan plan) {
    return targets(plan).isEmpty() ? Integer.MAX_VALUE : missed(plan).size();
  }

  @Override
  public String standing(Plan plan) {
    return missed(plan).stream()
        .map(decision -> decision.key() + " is " + decision.choice())
        .collect(Collectors.joining("; "));
  }

  @Override
  public List<Finding> obstacles(Plan plan) {
    List<Finding> obstacles = new ArrayList<>();
    for (Decision decision : missed(plan)) {
      if (demand == GoalSign.EQUAL) {
        obstacles.addAll(causesOfLoss(List.of(decision), choice));
      } else {
        decision.alternatives().stream()
            .filter(option -> !option.name().equals(decision.choice()))
            .forEach(option -> option.decisive().ifPresent(obstacles::add));
      }
    }
    return obstacles;
  }

  /** Why the alternatives of this name lost, in the decisions that chose something else. */
  static List<Finding> causesOfLoss(List<Decision> decisions, String choice) {
    return decisions.stream()
        .filter(decision -> !GoalSign.alike(decision.choice(), choice))
        .flatMap(decision -> decision.alternatives().stream())
        .filter(option -> GoalSign.alike(option.name(), choice))
        .flatMap(option -> option.decisive().stream())
        .toList();
  }

  @Override
  public List<String> cures(Plan plan) {
    List<String> cures = new ArrayList<>();
    for (Decision decision : missed(plan)) {
      for (Alternative option : decision.alternatives()) {
        if (!option.name().equals(decision.choice())
            && option.decisive().orElse(null) instanceof Finding.Checked failed
            && !failed.cure().isEmpty()) {
          cures.add(failed.cure() + " (for " + option.name() + ")");
        }
      }
    }
    return cures;
  }

  /** Every choice that a plan shows these decisions to have weighed. */
  Stream<String> options(Plan plan) {
    return targets(plan).stream()
        .flatMap(
            decision ->
                Stream.concat(
                    decision.alternatives().stream().map(Alternative::name),
                    Stream.of(decision.choice())));
  }
}

package io.plansim.internal.whatif.advice;

import io.plansim.internal.engine.Engine;
import io.plansim.internal.input.InputException;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.plan.Step;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The goals that take no value. */
enum PlainGoal implements Goal {
  NO_ERROR("no error") {
    @Override
    public double shortfall(Plan plan) {
      return plan.refusal() == null ? 0 : 1;
    }

    @Override
    public String standing(Plan plan) {
      Refusal refusal = plan.refusal();
      return refusal == null ? text() : refusal.code() + ": " + refusal.message();
    }
  },

  NO_SPILL("no spill") {
    @Override
    public double shortfall(Plan plan) {
      return (double) plan.steps().stream().filter(Step::spills).count();
    }

    @Override
    public String standing(Plan plan) {
      return plan.steps().stream()
          .filter(Step::spills)
          .map(step -> (step.operation() + " " + step.title()).strip() + " spills")
          .collect(Collectors.joining("; "));
    }
  };

  private final String text;

  PlainGoal(String text) {
    this.text = text;
  }

  static Optional<PlainGoal> named(String name) {
    return Arrays.stream(values())
        .filter(goal -> GoalSign.alike(name, goal.text) || GoalSign.alike(name, goal.text + "s"))
        .findFirst();
  }

  static PlainGoal ofError(GoalSign demand, String value) {
    if (demand != GoalSign.EQUAL || !value.equalsIgnoreCase("none")) {
      throw new InputException("advice never leads to an error; write --want no-error");
    }
    return NO_ERROR;
  }

  /** Refuses a goal that every plan of the engine would seem to meet. */
  void requireModel(Engine engine) {
    if (this == NO_SPILL
        && engine.facts().all().stream()
            .noneMatch(fact -> fact.name().toLowerCase(Locale.ROOT).contains("spill"))) {
      throw new InputException(
          "plansim cannot judge no-spill: it does not model the spills of " + engine.name());
    }
  }

  @Override
  public String text() {
    return text;
  }
}

package io.plansim;

import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Levers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A setting that changes the plan.
 *
 * @param variable the setting
 * @param current its value as the engine spells it; empty if it is unset
 * @param flips for a number at most one below and one above; else one for each option with another
 *     plan
 */
public record Lever(Variable variable, Optional<String> current, List<Flip> flips) {
  /**
   * The nearest value with other facts.
   *
   * @param value that value
   * @param effects what changes there, in a few phrases for people
   */
  public record Flip(Value value, List<String> effects) {}

  static List<Lever> of(Simulation simulation, List<io.plansim.internal.engine.Fact> by) {
    List<Lever> levers = new ArrayList<>();
    for (Levers.Lever lever : Levers.of(simulation, by).levers()) {
      List<Flip> flips =
          lever.flips().stream()
              .map(
                  flip ->
                      new Flip(Value.of(lever.axis(), flip.position()), flip.diff().headlines(by)))
              .toList();
      levers.add(
          new Lever(
              new Variable(lever.axis(), simulation.query()),
              Optional.ofNullable(lever.now().text()),
              flips));
    }
    return List.copyOf(levers);
  }
}

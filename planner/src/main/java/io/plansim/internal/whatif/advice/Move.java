package io.plansim.internal.whatif.advice;

import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.SettingAxis;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One setting at a new value.
 *
 * @param threshold the value nearest to today's that does the same; {@code position} is rounded
 */
record Move(SettingAxis axis, long position, long threshold) {
  /** How large a change it is to pick another option, or to set what was unset. */
  private static final double DOUBLINGS_IN_A_SWITCH = 3;

  Move(SettingAxis axis, long position) {
    this(axis, position, position);
  }

  /** The query prepared anew, with the moves given as text, as a user would give them. */
  static Simulation apply(List<Move> moves, Simulation simulation) {
    List<Assignment> assignments =
        moves.stream().map(move -> move.axis().assignment(move.position())).toList();
    return Simulation.of(simulation.query().with(assignments));
  }

  /** The size of some changes together, in doublings. */
  static double distance(List<Move> moves, Simulation from) {
    return moves.stream().mapToDouble(move -> move.distance(from)).sum();
  }

  /** Why a careful person would not make it unasked. */
  Optional<String> objection(Simulation from) {
    Setting setting = axis.setting();
    OptionalLong now = axis.current(from);
    if (!setting.isDocumented()) {
      return Optional.of(setting.shortName() + " is undocumented, and may change without notice");
    }
    boolean loosens =
        setting.isGuard()
            && (axis.isListed()
                || (now.isPresent() && now.getAsLong() > 0 && position > now.getAsLong()));
    return loosens
        ? Optional.of(setting.shortName() + " is a guard; what it protects may not bear more")
        : Optional.empty();
  }

  double distance(Simulation from) {
    OptionalLong now = axis.current(from);
    return axis.isListed() || now.isEmpty()
        ? DOUBLINGS_IN_A_SWITCH
        : axis.doublings(now.getAsLong(), threshold);
  }
}

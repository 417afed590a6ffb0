package io.plansim.internal.settings;

import io.plansim.internal.input.Warning;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A construct, function, table feature or setting that an engine's model does not understand. Every
 * decision that it can reach is labelled {@code assumed}, and names it.
 *
 * @param reach the parts of a plan that it can change
 * @param isEstimate whether it is only that a table's statistics are estimated, which is a label of
 *     its own
 */
public record Doubt(String reason, Set<Affects> reach, boolean isEstimate) {
  private static final Set<String> WARNINGS_OF_IGNORANCE =
      Set.of("not-modelled", "unknown-setting", "assumed", "stale-catalog");

  /** With no part named, it reaches all. */
  public static Doubt of(String reason, Affects... parts) {
    Set<Affects> reach = EnumSet.noneOf(Affects.class);
    reach.addAll(List.of(parts));
    reach.remove(Affects.NONE);
    return new Doubt(reason, reach.isEmpty() ? EnumSet.allOf(Affects.class) : reach, false);
  }

  public static Doubt ofEstimate(String reason) {
    return new Doubt(reason, EnumSet.allOf(Affects.class), true);
  }

  /** The doubt that a warning implies, if it says that something was passed over. */
  public static Optional<Doubt> impliedBy(Warning warning, Affects... parts) {
    return WARNINGS_OF_IGNORANCE.contains(warning.code())
        ? Optional.of(of(warning.message(), parts))
        : Optional.empty();
  }

  public boolean reaches(Set<Affects> parts) {
    return !Collections.disjoint(reach, parts);
  }
}

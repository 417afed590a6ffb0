package io.plansim.internal.plan;

import io.plansim.internal.input.Position;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One choice that the engine makes.
 *
 * @param key names this decision among all of its plan, and the same one in another plan of the
 *     same query: kind and subject, and a number from the second of the same name on
 * @param subject the part of the query, such as "events ⋈ users"
 * @param premises what was found before any alternative was tried
 */
public record Decision(
    String key,
    DecisionKind kind,
    String subject,
    @Nullable Position position,
    String choice,
    List<Finding> premises,
    List<Alternative> alternatives,
    List<Caveat> caveats) {

  public Certainty certainty() {
    return caveats.stream().map(Caveat::certainty).reduce(Certainty.EXACT, Certainty::weaker);
  }

  public Decision with(List<Caveat> others) {
    return new Decision(key, kind, subject, position, choice, premises, alternatives, others);
  }

  /** Every finding, in the order made. */
  public List<Finding> findings() {
    return Stream.concat(
            premises.stream(), alternatives.stream().flatMap(option -> option.findings().stream()))
        .toList();
  }
}

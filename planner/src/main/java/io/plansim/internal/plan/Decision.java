package io.plansim.internal.plan;

import io.plansim.internal.input.Position;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One choice that the engine makes.
 *
 * @param key names this decision among all of its plan, and the same one in another plan of the
 *     same query: kind and subject, and a number from the second of the same name on
 * @param subject the part of the query, such as "events ⋈ users"
 * @param premises what was found before any alternative was tried
 * @param told what some facts say of this decision, in words, by the names of the facts
 */
public record Decision(
    String key,
    DecisionKind kind,
    String subject,
    @Nullable Position position,
    String choice,
    List<Finding> premises,
    List<Alternative> alternatives,
    List<Caveat> caveats,
    Map<String, Told> told) {

  /** Such as "users" and "in memory". The table is empty where the words are about no one input. */
  public record Told(String table, String words) {
    public String text() {
      return (table + " " + words).strip();
    }
  }

  public Certainty certainty() {
    Certainty least = Certainty.EXACT;
    for (int at = 0; at < caveats.size(); at++) {
      least = least.weaker(caveats.get(at).certainty());
    }
    return least;
  }

  public Decision with(List<Caveat> others) {
    return new Decision(key, kind, subject, position, choice, premises, alternatives, others, told);
  }

  public Decision telling(String fact, Told words) {
    Map<String, Told> more = new LinkedHashMap<>(told);
    more.put(fact, words);
    return new Decision(
        key,
        kind,
        subject,
        position,
        choice,
        premises,
        alternatives,
        caveats,
        Collections.unmodifiableMap(more));
  }

  /** Every finding, in the order made. */
  public List<Finding> findings() {
    return Stream.concat(
            premises.stream(), alternatives.stream().flatMap(option -> option.findings().stream()))
        .toList();
  }
}

package io.plansim.internal.engine;

import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.settings.Affects;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What each of an engine's decisions and facts rests on, which is how far a doubt spreads. Kinds of
 * decision go by their names. What is not declared rests on everything, so an omission costs only
 * the label {@code exact}.
 */
public final class Dependence {
  private record Kind(Affects part, Set<String> follows) {}

  private final Map<String, Kind> kinds = new HashMap<>();
  private final Map<Fact, Set<String>> facts = new HashMap<>();

  /**
   * Declares a kind of decision.
   *
   * @param part the part of the plan that it belongs to
   * @param follows the kinds whose choices, further up the flow of rows, can change its own
   */
  public Dependence decision(String kind, Affects part, String... follows) {
    kinds.put(kind, new Kind(part, Set.of(follows)));
    return this;
  }

  /** Declares the kinds of decision that some facts report. */
  public Dependence facts(List<Fact> reporting, String... reported) {
    reporting.forEach(fact -> facts.put(fact, Set.of(reported)));
    return this;
  }

  public Dependence fact(Fact reporting, String... reported) {
    return facts(List.of(reporting), reported);
  }

  boolean declares(DecisionKind kind) {
    return kinds.containsKey(kind.name());
  }

  boolean follows(DecisionKind later, DecisionKind earlier) {
    Kind declared = kinds.get(later.name());
    return declared == null ? earlier.isStrategy() : declared.follows().contains(earlier.name());
  }

  boolean reports(Fact fact, DecisionKind kind) {
    Set<String> reported = facts.get(fact);
    return reported == null || reported.contains(kind.name());
  }

  Set<Affects> partsOf(DecisionKind kind) {
    Kind declared = kinds.get(kind.name());
    return declared == null ? EnumSet.allOf(Affects.class) : Set.of(declared.part());
  }

  /** The parts that can change a fact, even in a plan with no decision of its kinds. */
  Set<Affects> partsOf(Fact fact) {
    Collection<String> reported = facts.get(fact);
    if (reported == null) {
      return EnumSet.allOf(Affects.class);
    }
    Set<Affects> parts = EnumSet.of(Affects.NONE);
    Set<String> seen = new HashSet<>(reported);
    for (Deque<String> open = new ArrayDeque<>(reported); !open.isEmpty(); ) {
      Kind kind = kinds.get(open.pop());
      if (kind == null) {
        return EnumSet.allOf(Affects.class);
      }
      parts.add(kind.part());
      kind.follows().stream().filter(seen::add).forEach(open::push);
    }
    return parts;
  }
}

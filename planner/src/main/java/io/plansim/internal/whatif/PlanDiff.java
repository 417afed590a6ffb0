package io.plansim.internal.whatif;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.text.Terms;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How two plans of one query differ.
 *
 * @param changes in the later plan's order, then those that only the earlier has. Where just one of
 *     the plans is rejected, the decisions that the rejection cut short are left out.
 */
public record PlanDiff(Plan before, Plan after, List<Change> changes, List<FactChange> facts) {
  public static PlanDiff of(Plan before, Plan after) {
    List<Decision> earlier = before.decisions();
    List<Decision> later = after.decisions();
    Map<String, Decision> counterparts = Counterparts.of(later, earlier);
    Set<String> kept = new HashSet<>();
    List<Change> changes = new ArrayList<>();
    for (Decision decision : later) {
      Decision old = counterparts.get(decision.key());
      if (old != null) {
        kept.add(old.key());
        if (!old.choice().equals(decision.choice())) {
          changes.add(Change.between(old, decision));
        }
      } else if (before.refusal() == null) {
        changes.add(new Change(null, decision, ""));
      }
    }
    for (Decision old : earlier) {
      if (!kept.contains(old.key()) && after.refusal() == null) {
        changes.add(new Change(old, null, ""));
      }
    }
    return new PlanDiff(
        before, after, List.copyOf(changes), FactChange.between(before.facts(), after.facts()));
  }

  /** Whether no decision and no fact differs. Costs still may. */
  public boolean isEmpty() {
    return changes.isEmpty() && facts.isEmpty();
  }

  public List<Change> strategyChanges() {
    return changes.stream().filter(Change::isStrategy).toList();
  }

  public List<FactChange> strategyFacts() {
    return facts.stream().filter(fact -> after.strategyFacts().contains(fact.name())).toList();
  }

  /** The rejection that the later plan has and the earlier has not. */
  public Optional<Refusal> newRefusal() {
    Refusal old = before.refusal();
    return Optional.ofNullable(after.refusal())
        .filter(refusal -> old == null || !old.code().equals(refusal.code()));
  }

  /** What differs in strategy, in a few phrases with no causes; empty if nothing does. */
  public List<String> headlines() {
    return ofRejection().orElseGet(() -> turns().stream().map(Turn::text).toList());
  }

  /** The same for a sweep by these facts: if they are not all strategies, their own changes. */
  public List<String> headlines(List<Fact> by) {
    return ofRejection().orElseGet(() -> turns(by).stream().map(Turn::text).toList());
  }

  private Optional<List<String>> ofRejection() {
    if (before.refusal() != null && after.refusal() == null) {
      return Optional.of(List.of("no longer rejected"));
    }
    return newRefusal().map(refusal -> List.of("rejected: " + refusal.code()));
  }

  /** What differs in strategy, with the causes. */
  public List<Turn> turns() {
    return Turn.ofStrategies(this);
  }

  /** The same for a sweep by these facts: if they are not all strategies, their own changes. */
  public List<Turn> turns(List<Fact> by) {
    boolean strategies = by.stream().allMatch(fact -> fact.role() == Fact.Role.STRATEGY);
    if (strategies || before.refusal() != null || after.refusal() != null) {
      return turns();
    }
    return facts.stream()
        .filter(change -> by.stream().anyMatch(fact -> fact.name().equals(change.name())))
        .map(change -> Turn.ofFact(this, change))
        .toList();
  }

  /** Each headline with its cause. */
  public List<String> causes(List<Fact> by) {
    return newRefusal()
        .map(refusal -> List.of(refusal.message()))
        .or(this::ofRejection)
        .orElseGet(() -> turns(by).stream().map(Turn::inFull).toList());
  }

  /** The terms that the headlines use. */
  public List<Terms.Term> terms() {
    return turns().stream().flatMap(turn -> turn.terms(after).stream()).distinct().toList();
  }
}

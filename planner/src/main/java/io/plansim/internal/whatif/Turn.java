package io.plansim.internal.whatif;

import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.text.FactText;
import io.plansim.internal.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One difference between two plans, in plain words.
 *
 * @param name a decision's key, or the label of a fact that no decision stands for
 * @param cause the test that turned; empty if none shows why
 * @param decisions the decision as each plan has it; none for a fact
 */
public record Turn(
    String name,
    String from,
    String to,
    String cause,
    Certainty certainty,
    List<Decision> decisions) {

  /** The strategies that differ; failing those, what else shows why the plans' facts do. */
  static List<Turn> ofStrategies(PlanDiff diff) {
    List<Turn> turns = ofDecisions(diff, diff.after().strategyFacts());
    return turns.isEmpty()
        ? diff.strategyFacts().stream().map(fact -> ofFact(diff, fact)).toList()
        : turns;
  }

  private static List<Turn> ofDecisions(PlanDiff diff, List<String> facts) {
    List<Turn> turns = new ArrayList<>();
    Map<String, Decision> earlier =
        Counterparts.of(diff.after().decisions(), diff.before().decisions());
    for (Decision now : diff.after().decisions()) {
      Decision old = earlier.get(now.key());
      if (old != null && now.kind().isStrategy()) {
        between(old, now, facts).ifPresent(turns::add);
      }
    }
    return turns;
  }

  private static Optional<Turn> between(Decision old, Decision now, List<String> facts) {
    boolean flipped = !old.choice().equals(now.choice());
    String from = flipped ? old.choice() : told(old, facts);
    String to = flipped ? now.choice() : told(now, facts);
    // A count may change with no test turning, and then no test is its cause.
    boolean swapped = !tables(old).equals(tables(now));
    String cause = flipped || swapped ? Cause.of(old, now) : "";
    return from.equals(to)
        ? Optional.empty()
        : Optional.of(
            new Turn(
                now.kind().equals(DecisionKind.JOIN_ORDER) ? now.kind().name() : now.key(),
                from,
                to,
                cause,
                old.certainty().weaker(now.certainty()),
                List.of(old, now)));
  }

  private static List<String> tables(Decision decision) {
    return decision.told().values().stream().map(Decision.Told::table).toList();
  }

  private static String told(Decision decision, List<String> facts) {
    return facts.stream()
        .map(decision.told()::get)
        .filter(Objects::nonNull)
        .map(Decision.Told::text)
        .collect(Collectors.joining(", "));
  }

  /** Where the engine has words for what the fact says of a decision, that decision is named. */
  public static Turn ofFact(PlanDiff diff, FactChange fact) {
    List<String> name = List.of(fact.name());
    Certainty certainty =
        Stream.of(diff.before(), diff.after())
            .map(plan -> plan.certainty().getOrDefault(fact.name(), Certainty.EXACT))
            .reduce(Certainty.EXACT, Certainty::weaker);
    return ofDecisions(diff, name).stream()
        .filter(
            turn -> !told(turn.decisions.get(0), name).equals(told(turn.decisions.get(1), name)))
        .findFirst()
        .or(() -> ofLoneDecision(diff, fact.name()))
        .orElseGet(
            () ->
                new Turn(
                    Terms.of(diff.after()).label(fact.name()),
                    FactText.plain(fact.before()),
                    FactText.plain(fact.after()),
                    "",
                    certainty,
                    List.of()));
  }

  /** A refusal to fuse, or a spill, may be a decision only in the plan that has it. */
  private static Optional<Turn> ofLoneDecision(PlanDiff diff, String fact) {
    return diff.changes().stream()
        .filter(change -> !change.isFlip())
        .filter(
            change ->
                change.decision().told().containsKey(fact)
                    || change.decision().choice().equals(fact))
        .flatMap(
            change ->
                Terms.of(diff.after())
                    .absence(change.decision())
                    .map(other -> ofLone(change, other))
                    .stream())
        .findFirst();
  }

  private static Turn ofLone(Change change, String other) {
    Decision lone = change.decision();
    String last =
        lone.findings().isEmpty()
            ? ""
            : Cause.roughly(lone.findings().get(lone.findings().size() - 1));
    return change.after() == null
        ? new Turn(
            lone.key(),
            lone.choice(),
            other,
            last.isEmpty() ? "" : "it is no longer so that " + last,
            change.certainty(),
            List.of(lone))
        : new Turn(lone.key(), other, lone.choice(), last, change.certainty(), List.of(lone));
  }

  public Turn atBest(Certainty other) {
    return new Turn(name, from, to, cause, certainty.weaker(other), decisions);
  }

  /** The choices that it names, explained. */
  public List<Terms.Term> terms(Plan plan) {
    return Terms.of(plan)
        .terms(
            decisions.stream()
                .filter(one -> one.choice().equals(from) || one.choice().equals(to))
                .toList());
  }

  /** Such as "join events ⋈ users: map became common". */
  public String text() {
    return text("became");
  }

  public String text(String verb) {
    return name + ": " + from + " " + verb + " " + to;
  }

  /** The same with its cause, and its certainty unless that is exact. */
  public String inFull() {
    return text()
        + (cause.isEmpty() ? "" : ", because " + cause)
        + (certainty == Certainty.EXACT ? "" : " (" + certainty + ")");
  }
}

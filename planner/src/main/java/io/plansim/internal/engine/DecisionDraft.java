package io.plansim.internal.engine;

import io.plansim.internal.input.Position;
import io.plansim.internal.plan.Alternative;
import io.plansim.internal.plan.Caveat;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.plan.Finding;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link Decision} that a rule is still making. */
final class DecisionDraft {
  private record Attempt(String name, List<Finding> findings) {}

  final Set<Caveat> caveats = new LinkedHashSet<>();
  private final DecisionKind kind;
  private final String subject;
  private final @Nullable Position position;
  private final List<Finding> premises = new ArrayList<>();
  private final List<Attempt> attempts = new ArrayList<>();
  private List<Finding> findings = premises;

  DecisionDraft(DecisionKind kind, String subject, @Nullable Position position) {
    this.kind = kind;
    this.subject = subject;
    this.position = position;
  }

  String name() {
    return subject.isEmpty() ? kind.name() : kind.name() + " " + subject;
  }

  void trying(String alternative) {
    findings = new ArrayList<>();
    attempts.add(new Attempt(alternative, findings));
  }

  void forgetAttempts() {
    attempts.clear();
    findings = premises;
  }

  void add(Finding finding) {
    findings.add(finding);
  }

  void detailLast(String how) {
    int last = findings.size() - 1;
    if (last >= 0 && findings.get(last) instanceof Finding.Compared compared) {
      findings.set(last, compared.withDetail(how));
    }
  }

  Decision finish(String key, String choice) {
    int winner = attempts.size() - 1;
    while (winner >= 0 && !attempts.get(winner).name().equals(choice)) {
      winner--;
    }
    List<Alternative> alternatives = new ArrayList<>();
    for (Attempt attempt : attempts) {
      boolean won = alternatives.size() == winner;
      alternatives.add(new Alternative(attempt.name(), won, List.copyOf(attempt.findings())));
    }
    return new Decision(
        key,
        kind,
        subject,
        position,
        choice,
        List.copyOf(premises),
        List.copyOf(alternatives),
        List.copyOf(caveats),
        Map.of());
  }
}

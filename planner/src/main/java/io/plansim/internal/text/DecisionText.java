package io.plansim.internal.text;

import io.plansim.internal.plan.Alternative;
import io.plansim.internal.plan.Caveat;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Words a decision as labelled rows: why each loser lost, why the winner won, and the caveats. */
public final class DecisionText {
  /** One reason, such as "not merge" and "neither side is sorted by user_id". */
  public record Row(Ink ink, String label, String text) {}

  private DecisionText() {}

  /** With {@code inFull}, every test that a loser passed is kept too. */
  public static List<Row> rows(Decision decision, boolean inFull) {
    List<Row> rows = new ArrayList<>();
    if (decision.kind().isStrategy() || inFull) {
      losers(decision, inFull)
          .forEach(
              (name, reasons) ->
                  rows.add(new Row(Ink.DIM, "not " + name, String.join("; ", reasons))));
    }
    rows.add(new Row(Ink.PLAIN, label(decision), String.join("; ", support(decision, inFull))));
    for (Caveat caveat : decision.caveats()) {
      rows.add(new Row(Ink.of(caveat.certainty()), caveat.certainty().toString(), caveat.reason()));
    }
    return rows;
  }

  private static String label(Decision decision) {
    return decision.kind().isStrategy()
        ? decision.choice()
        : decision.kind().name() + " " + decision.choice();
  }

  private static Map<String, Set<String>> losers(Decision decision, boolean inFull) {
    Map<String, Set<String>> reasons = new LinkedHashMap<>();
    for (Alternative option : decision.alternatives()) {
      if (!option.name().equals(decision.choice())) {
        Set<String> texts = reasons.computeIfAbsent(option.name(), name -> new LinkedHashSet<>());
        List<Finding> shown = inFull ? option.findings() : option.decisive().stream().toList();
        shown.forEach(finding -> texts.add(finding.text()));
      }
    }
    return reasons;
  }

  /** Preconditions that held go without saying, where there is a comparison to show. */
  private static Set<String> support(Decision decision, boolean inFull) {
    List<Finding> findings = new ArrayList<>(decision.premises());
    for (Alternative option : decision.alternatives()) {
      if (option.won() || (inFull && option.name().equals(decision.choice()))) {
        findings.addAll(option.findings());
      }
    }
    boolean compares = findings.stream().anyMatch(Finding.Compared.class::isInstance);
    Set<String> texts = new LinkedHashSet<>();
    for (Finding finding : findings) {
      if (inFull || !compares || !(finding instanceof Finding.Checked)) {
        texts.add(finding.text());
      }
    }
    return texts;
  }
}

package io.plansim.internal.bench.clickhouse;

import io.plansim.internal.bench.CheckedPlan;
import io.plansim.internal.bench.Tally;
import io.plansim.internal.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** How plansim's answers to some cases compare with the real engine's. */
final class GranuleTally {
  /** The facts that follow from the count of granules, and are as uncertain as it is. */
  private static final Set<String> OF_GRANULES = Set.of("granules", "streams");

  private final Tally strict = new Tally();
  private final Tally butForEstimates = new Tally();
  private final List<Double> ratios = new ArrayList<>();
  private int planned;
  private int misled;
  private int facts;
  private int exactFacts;

  void refused(RecordedQuery one, String problem) {
    String difference = describe(one, List.of("refused: " + problem));
    strict.compared(difference);
    butForEstimates.compared(difference);
  }

  void add(RecordedQuery one, Plan plan) {
    CheckedPlan checked = new CheckedPlan(plan, one.expect());
    List<String> wrong = checked.wrongFacts();
    String difference =
        wrong.isEmpty()
            ? ""
            : describe(
                one,
                wrong.stream()
                    .map(
                        fact ->
                            "%s: ClickHouse %s, plansim %s (%s)"
                                .formatted(
                                    fact,
                                    one.expect().get(fact),
                                    plan.facts().get(fact),
                                    plan.certainty().get(fact)))
                    .toList());
    boolean onlyEstimates =
        wrong.stream().allMatch(fact -> OF_GRANULES.contains(fact) && !checked.isExact(fact));
    strict.compared(difference);
    butForEstimates.compared(onlyEstimates ? "" : difference);
    planned++;
    misled += checked.misleads() ? 1 : 0;
    facts += one.expect().size();
    exactFacts += checked.exactFacts();
    if (!checked.isExact("granules")
        && one.expect().get("granules") instanceof Long real
        && plan.facts().get("granules") instanceof Long predicted) {
      ratios.add(
          (double) Math.max(1, Math.max(real, predicted))
              / (double) Math.max(1, Math.min(real, predicted)));
    }
  }

  private static String describe(RecordedQuery one, List<String> problems) {
    return "%s %s\n  %s\n  %s\n"
        .formatted(
            one.id(),
            one.settings(),
            one.sql().replaceAll("\\s+", " "),
            String.join("; ", problems));
  }

  /** The cases that differ by more than a count of granules that is not labelled exact. */
  String differences() {
    return butForEstimates.differences();
  }

  /** The share of the cases with no such difference. */
  double agreement() {
    return butForEstimates.agreement();
  }

  String line() {
    return strict + ", and " + planned + " are planned";
  }

  String report() {
    List<Double> rising = ratios.stream().sorted().toList();
    return line()
        + String.format(
            Locale.ROOT,
            "\n%d more differ only in granules or streams that are not labelled exact\n",
            butForEstimates.agreed() - strict.agreed())
        + (rising.isEmpty()
            ? ""
            : String.format(
                Locale.ROOT,
                "%d counts of granules are not labelled exact; they are off by a factor of %.2f at the median, and %.1f at worst\n",
                rising.size(),
                rising.get(rising.size() / 2),
                rising.get(rising.size() - 1)))
        + String.format(
            Locale.ROOT,
            "%d cases have a wrong fact labelled exact; %.1f%% of the facts are labelled so\n",
            misled,
            100.0 * exactFacts / Math.max(1, facts));
  }
}

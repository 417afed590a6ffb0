package io.plansim.internal.bench.clickhouse;

import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.scenario.FactValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** How plansim's answers to some cases compare with the real engine's. */
final class Tally {
  /** The facts that follow from the count of granules, and are as uncertain as it is. */
  private static final Set<String> OF_GRANULES = Set.of("granules", "streams");

  private final List<String> differences = new ArrayList<>();
  private final List<Double> ratios = new ArrayList<>();
  private int cases;
  private int planned;
  private int agreed;
  private int agreedButForEstimates;
  private int misled;
  private int facts;
  private int exactFacts;

  void refused(Case one, String problem) {
    cases++;
    differences.add(describe(one, List.of("refused: " + problem)));
  }

  void add(Case one, Plan plan) {
    cases++;
    Predicate<String> isExact =
        fact -> plan.certainty().getOrDefault(fact, Certainty.EXACT) == Certainty.EXACT;
    List<String> wrong =
        one.expect().keySet().stream()
            .filter(fact -> !FactValues.same(one.expect().get(fact), FactValues.of(plan, fact)))
            .toList();
    boolean onlyEstimates =
        wrong.stream().allMatch(fact -> OF_GRANULES.contains(fact) && !isExact.test(fact));
    planned++;
    agreed += wrong.isEmpty() ? 1 : 0;
    agreedButForEstimates += onlyEstimates ? 1 : 0;
    misled += wrong.stream().anyMatch(isExact) ? 1 : 0;
    facts += one.expect().size();
    exactFacts += (int) one.expect().keySet().stream().filter(isExact).count();
    if (!isExact.test("granules")
        && one.expect().get("granules") instanceof Long real
        && plan.facts().get("granules") instanceof Long predicted) {
      ratios.add(
          (double) Math.max(1, Math.max(real, predicted))
              / (double) Math.max(1, Math.min(real, predicted)));
    }
    if (!onlyEstimates) {
      differences.add(
          describe(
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
                  .toList()));
    }
  }

  private static String describe(Case one, List<String> problems) {
    return "%s %s\n  %s\n  %s\n"
        .formatted(
            one.id(),
            one.settings(),
            one.sql().replaceAll("\\s+", " "),
            String.join("; ", problems));
  }

  /** The cases that differ by more than a count of granules that is not labelled exact. */
  String differences() {
    return String.join("", differences);
  }

  /** The share of the cases with no such difference. */
  double agreement() {
    return (double) agreedButForEstimates / Math.max(1, cases);
  }

  String line() {
    return String.format(
        Locale.ROOT,
        "%d of %d cases agree on every fact (%.1f%%), and %d are planned",
        agreed,
        cases,
        100.0 * agreed / Math.max(1, cases),
        planned);
  }

  String report() {
    List<Double> rising = ratios.stream().sorted().toList();
    return line()
        + String.format(
            Locale.ROOT,
            "\n%d more differ only in granules or streams that are not labelled exact\n",
            agreedButForEstimates - agreed)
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

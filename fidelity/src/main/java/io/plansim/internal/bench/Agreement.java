package io.plansim.internal.bench;

import io.plansim.internal.input.InputException;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.scenario.Case;
import io.plansim.internal.scenario.FactValues;
import io.plansim.internal.scenario.ScenarioReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints the table that {@code docs/fidelity.md} opens with: a row for each file of cases under a
 * folder, held against the engine's answers in it.
 */
public final class Agreement {
  /** Cases whose ids start alike are a part of their file. A smaller one says too little. */
  private static final int LEAST_PART = 20;

  private static final String HEADER =
      """
      | Engine | Workload | Cases | Plans | Agrees on every fact | Weakest part | Wrong while `exact` | Facts labelled `exact` |
      |---|---|---|---|---|---|---|---|
      """;

  /** One case. {@code engine} is empty if it has no plan. */
  private record Outcome(
      String part, String engine, boolean agrees, boolean misleads, int facts, int exactFacts) {}

  private Agreement() {}

  public static void main(String[] args) throws IOException {
    Options options = Options.parse("bench.Agreement", args, "--from", "");
    System.out.print(table(options.path("--from", "scenarios/cases")));
  }

  static String table(Path folder) throws IOException {
    ScenarioReader reader = new ScenarioReader();
    List<String> rows = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".jsonl")).sorted().toList()) {
        List<Case> cases = Case.readAll(file, reader);
        String name = folder.relativize(file).toString().replaceFirst("(/cases)?\\.jsonl$", "");
        rows.add(row(name, cases.stream().map(Agreement::outcome).toList()));
      }
    }
    return HEADER + String.join("", rows);
  }

  private static Outcome outcome(Case recorded) {
    String part = recorded.id().replaceFirst("/.*", "");
    Plan plan;
    try {
      plan = recorded.query().explain();
    } catch (InputException refused) {
      return new Outcome(part, "", false, false, 0, 0);
    }
    CheckedPlan checked = new CheckedPlan(plan, recorded.expect());
    boolean mayBeRejected = recorded.expect().containsKey("error");
    boolean agrees =
        checked.wrongFacts().isEmpty()
            && (mayBeRejected || "none".equals(FactValues.of(plan, "error")));
    return new Outcome(
        part,
        plan.engine(),
        agrees,
        checked.misleads(),
        recorded.expect().size(),
        checked.exactFacts());
  }

  private static String row(String name, List<Outcome> cases) {
    List<String> cells =
        List.of(
            cases.stream()
                .map(Outcome::engine)
                .filter(engine -> !engine.isEmpty())
                .distinct()
                .collect(Collectors.joining(", ")),
            name,
            Integer.toString(cases.size()),
            percent(share(cases, outcome -> !outcome.engine().isEmpty())),
            percent(share(cases, Outcome::agrees)),
            weakestPart(cases),
            percent(share(cases, Outcome::misleads)),
            percent(
                (double) cases.stream().mapToInt(Outcome::exactFacts).sum()
                    / Math.max(1, cases.stream().mapToInt(Outcome::facts).sum())));
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String weakestPart(List<Outcome> cases) {
    return cases.stream().collect(Collectors.groupingBy(Outcome::part)).values().stream()
        .filter(
            part ->
                part.size() >= LEAST_PART
                    && share(part, Outcome::agrees) < share(cases, Outcome::agrees))
        .min(Comparator.comparingDouble(part -> share(part, Outcome::agrees)))
        .map(part -> part.get(0).part() + " " + percent(share(part, Outcome::agrees)))
        .orElse("");
  }

  private static double share(List<Outcome> cases, Predicate<Outcome> counts) {
    return (double) cases.stream().filter(counts).count() / Math.max(1, cases.size());
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share).replace(".0%", "%");
  }
}

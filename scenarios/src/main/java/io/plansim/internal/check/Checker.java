package io.plansim.internal.check;

import io.plansim.internal.check.CheckResult.Status;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.AtomicFiles;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.input.Warning;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.scenario.Expectation;
import io.plansim.internal.scenario.Scenario;
import io.plansim.internal.scenario.Scenario.Variant;
import io.plansim.internal.scenario.ScenarioFiles;
import io.plansim.internal.scenario.ScenarioReader;
import io.plansim.internal.simulate.Simulation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Checks scenario files. Threads may share it. */
public final class Checker {
  private final ScenarioReader reader;
  private final boolean update;
  private final UnaryOperator<Scenario> overrides;

  /** With {@code update}, snapshots are written instead of compared. */
  public Checker(ScenarioReader reader, boolean update, UnaryOperator<Scenario> overrides) {
    this.reader = reader;
    this.update = update;
    this.overrides = overrides;
  }

  /**
   * Whether a warning points at a slip in the user's files, so that a test may not test what it
   * should.
   */
  public static boolean concernsTheFiles(Warning warning) {
    return Set.of("unknown-field", "unknown-setting", "unused-pin", "overridden")
        .contains(warning.code());
  }

  /** On all cores; the results are in the order of the files. */
  public List<CheckResult> checkAll(List<Path> files) {
    return files.parallelStream().map(this::check).flatMap(Optional::stream).toList();
  }

  /** Empty for another kind of YAML file, such as a catalog. */
  public Optional<CheckResult> check(Path file) {
    try {
      if (!ScenarioFiles.isYaml(file)) {
        throw new InputException(file + " is not a scenario, which is a .yaml file");
      }
      return reader.readIfScenario(file).map(overrides).map(this::check);
    } catch (RuntimeException e) {
      return Optional.of(
          new CheckResult(file, Status.UNREADABLE, List.of(InputException.describe(e)), List.of()));
    }
  }

  private CheckResult check(Scenario scenario) {
    Path file = scenario.snapshotFile();
    Optional<Map<String, Snapshot>> pinned =
        scenario.hasSnapshot() && !update && Files.exists(file)
            ? Optional.of(SnapshotFile.read(Source.read(file)))
            : Optional.empty();
    Map<String, Snapshot> present = new LinkedHashMap<>();
    List<String> problems = new ArrayList<>();
    Set<Warning> warnings = new LinkedHashSet<>();
    for (Variant variant : scenario.matrix()) {
      Simulation simulation = Simulation.of(scenario.query().with(variant.settings()));
      Plan plan = simulation.explain();
      present.put(variant.label(), Snapshot.of(plan));
      warnings.addAll(plan.warnings());
      List<String> found = new ArrayList<>();
      pinned.ifPresent(all -> found.addAll(changes(all, variant, plan)));
      found.addAll(unmet(scenario, variant, simulation, plan));
      String prefix = variant.label().isEmpty() ? "" : "with " + variant.label() + ": ";
      found.forEach(problem -> problems.add(prefix + problem));
    }
    boolean written = false;
    if (scenario.hasSnapshot() && update) {
      written = AtomicFiles.refresh(file, old -> SnapshotFile.write(present));
    } else if (scenario.hasSnapshot() && pinned.isEmpty()) {
      problems.add("no snapshot " + file + "; plansim check --update writes it");
    }
    Status status = !problems.isEmpty() ? Status.FAILED : written ? Status.UPDATED : Status.PASSED;
    return new CheckResult(scenario.file(), status, problems, List.copyOf(warnings));
  }

  private static List<String> changes(Map<String, Snapshot> pinned, Variant variant, Plan plan) {
    Snapshot snapshot = pinned.get(variant.label());
    return snapshot == null
        ? List.of("the snapshot lacks this plan; plansim check --update adds it")
        : SnapshotChanges.between(snapshot, plan);
  }

  private static List<String> unmet(
      Scenario scenario, Variant variant, Simulation simulation, Plan plan) {
    List<Expectation> expectations = new ArrayList<>(scenario.expectations());
    expectations.addAll(variant.expectations());
    Refusal refusal = plan.refusal();
    boolean mayReject =
        expectations.stream()
            .anyMatch(
                any -> any instanceof Expectation.OfFact of && of.fact().equals(Fact.ERROR.name()));
    if (refusal != null && !mayReject) {
      return List.of(
          "the engine would reject the query (" + refusal.code() + "): " + refusal.message());
    }
    return expectations.stream()
        .flatMap(next -> Expectations.unmet(next, simulation, plan).stream())
        .toList();
  }
}

package io.plansim.internal.cli;

import io.plansim.internal.answer.Format;
import io.plansim.internal.check.CheckResult;
import io.plansim.internal.check.CheckResult.Status;
import io.plansim.internal.check.CheckText;
import io.plansim.internal.check.Checker;
import io.plansim.internal.check.JUnitReport;
import io.plansim.internal.cli.options.ExitStatus;
import io.plansim.internal.cli.options.OutputOptions;
import io.plansim.internal.cli.options.Overrides;
import io.plansim.internal.cli.options.PlanOptions;
import io.plansim.internal.cli.options.Terminal;
import io.plansim.internal.input.AtomicFiles;
import io.plansim.internal.input.InputException;
import io.plansim.internal.report.CheckReport;
import io.plansim.internal.scenario.ScenarioFiles;
import io.plansim.internal.scenario.ScenarioReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Hold scenarios against their expectations and snapshots.",
    footer = {
      "  plansim check plans/ --update                  write the snapshots",
      "  plansim check plans/ --junit report.xml        in CI",
      "  plansim check plans/ --catalog today.yaml      on fresh statistics",
      "  plansim check plans/ --format html -o report.html"
    })
final class CheckCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "Scenarios, or directories of them.")
  private List<Path> paths;

  @Option(names = "--update", description = "Write the snapshots instead of comparing them.")
  private boolean update;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  private @Nullable Path junitReport;

  @Option(
      names = "--catalog",
      paramLabel = "FILE",
      description = "Statistics to use in place of each scenario's own.")
  private @Nullable Path catalog;

  @Mixin private final Overrides overrides = new Overrides();
  @Mixin private final OutputOptions output;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
    output = new OutputOptions(terminal, Format.TEXT, Format.JSON, Format.HTML);
  }

  @Override
  public Integer call() {
    Format format = output.format();
    if (junitReport != null && Files.exists(junitReport) && isSource(junitReport)) {
      // A shell turns --junit *.yaml into this, and the first scenario would not even be read.
      throw new InputException(
          junitReport
              + " is not overwritten; --junit takes the name of the report, such as report.xml");
    }
    ScenarioReader reader = PlanOptions.reader(catalog);
    Checker checker =
        new Checker(
            reader, update, scenario -> scenario.withQuery(overrides.applyTo(scenario.query())));
    List<CheckResult> results = checker.checkAll(ScenarioFiles.under(paths));
    if (junitReport != null) {
      AtomicFiles.write(junitReport, JUnitReport.of(results));
    }
    if (format == Format.JSON) {
      output.write(CheckText.json(results));
    } else if (format == Format.HTML) {
      output.write(
          new CheckReport(results, file -> overrides.applyTo(reader.read(file).query())),
          paths.stream().map(Path::toString).collect(Collectors.joining(", ")));
    } else {
      terminal.warn(
          results.stream()
              .flatMap(result -> result.warnings().stream())
              .filter(Checker::concernsTheFiles)
              .distinct()
              .toList());
      output.write(CheckText.write(output.page(), results));
    }
    if (results.isEmpty()) {
      terminal.out().flush();
      terminal
          .err()
          .print("error: no scenario found; a scenario is a .yaml file that names an engine\n");
      return ExitStatus.FAILED;
    }
    if (results.stream().anyMatch(result -> result.status() == Status.UNREADABLE)) {
      return ExitStatus.BAD_INPUT;
    }
    return results.stream().allMatch(CheckResult::passed) ? ExitStatus.DONE : ExitStatus.FAILED;
  }

  private static boolean isSource(Path file) {
    return file.toString().matches("(?i).*\\.(ya?ml|json|sql|yql|plan)");
  }
}

package io.plansim.internal.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plansim.PlanSimException;
import io.plansim.internal.input.AtomicFiles;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.project.Project;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link ScenarioBenchmark} on a user's queries, and compares the results of two runs. */
public final class Jmh {
  private static final String USAGE =
      """
      usage: benchmarks/jmh run SCENARIO_OR_DIRECTORY RESULT.json [JMH_OPTION...]
             benchmarks/jmh compare BEFORE.json AFTER.json""";

  private Jmh() {}

  public static void main(String[] args) throws RunnerException {
    try {
      new PrintStream(System.out, true, UTF_8).print(answer(args));
    } catch (InputException | PlanSimException | CommandLineOptionException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  private static String answer(String[] args) throws CommandLineOptionException, RunnerException {
    if (args.length == 3 && args[0].equals("compare")) {
      return Scores.read(Source.read(Path.of(args[1])))
          .against(Scores.read(Source.read(Path.of(args[2]))));
    }
    if (args.length < 3 || !args[0].equals("run") || !args[2].endsWith(".json")) {
      throw new InputException(USAGE);
    }
    Path result = Path.of(args[2]);
    checkWritable(result);
    plannable(Project.read(Path.of(args[1])), System.err::println);
    String json = run(args[1], new CommandLineOptions(Arrays.copyOfRange(args, 3, args.length)));
    AtomicFiles.write(result, json);
    return Scores.read(Source.of(args[2], json)).table();
  }

  /** Before minutes are spent, and before a catalog is taken for an old result. */
  private static void checkWritable(Path result) {
    if (Files.exists(result)) {
      throw new InputException(result + " exists; name a new file for the result");
    }
    if (!Files.isDirectory(result.resolveSibling("."))) {
      throw new InputException("the directory of " + result + " does not exist");
    }
  }

  private static String run(String path, CommandLineOptions asked) throws RunnerException {
    ChainedOptionsBuilder options = new OptionsBuilder().parent(asked).param("path", path);
    options.addProfiler(GCProfiler.class).shouldFailOnError(true);
    VerboseMode verbosity = asked.verbosity().orElse(VerboseMode.NORMAL);
    Collection<RunResult> results =
        new Runner(options.build(), OutputFormatFactory.createFormatInstance(System.err, verbosity))
            .run();
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
        .writeOut(results);
    return json.toString(UTF_8);
  }

  /** The queries that have a plan: a rejection would be timed as too quick a one. */
  static List<String> plannable(Project project, Consumer<String> skipped) {
    project.unreadable().forEach((name, problem) -> skipped.accept("left out: " + problem));
    List<String> names = new ArrayList<>();
    project
        .queries()
        .forEach(
            (name, query) -> {
              try {
                query
                    .explain()
                    .rejection()
                    .ifPresentOrElse(
                        why -> skipped.accept("left out: the engine rejects " + name),
                        () -> names.add(name));
              } catch (PlanSimException e) {
                skipped.accept("left out: " + e.getMessage());
              }
            });
    if (names.isEmpty()) {
      throw new InputException("no query has a plan to time");
    }
    return names;
  }
}

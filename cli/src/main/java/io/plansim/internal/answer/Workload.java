package io.plansim.internal.answer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Warning;
import io.plansim.internal.json.Json;
import io.plansim.internal.scenario.Scenario;
import io.plansim.internal.text.Ink;
import io.plansim.internal.text.Page;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One command's answers for a directory of scenarios, in the order of their paths.
 *
 * @param skipped why each scenario that has no answer has none, by its name
 */
public record Workload<A extends Answer>(List<Entry<A>> entries, Map<String, String> skipped) {
  /** A scenario is named by its path below the directory, without the ending. */
  public record Entry<A>(String name, Scenario scenario, A answer) {}

  private record Attempt<A>(
      Scenario scenario, @Nullable A answer, @Nullable InputException problem) {}

  /**
   * Answers on all cores. A scenario to which the flags do not apply, such as another engine's, is
   * skipped; if they apply to none, the first one's problem is the command's.
   */
  public static <A extends Answer> Workload<A> of(
      Path directory,
      List<Scenario> scenarios,
      Function<Scenario, A> question,
      Consumer<String> progress) {
    AtomicInteger done = new AtomicInteger();
    List<Attempt<A>> attempts =
        scenarios.parallelStream()
            .map(
                scenario -> {
                  Attempt<A> attempt = attempt(scenario, question);
                  progress.accept(
                      done.incrementAndGet() + " of " + Words.queries(scenarios.size()));
                  return attempt;
                })
            .toList();
    List<Entry<A>> entries = new ArrayList<>();
    Map<String, String> skipped = new LinkedHashMap<>();
    for (Attempt<A> attempt : attempts) {
      String name = name(directory, attempt.scenario());
      if (attempt.answer() != null) {
        entries.add(new Entry<>(name, attempt.scenario(), attempt.answer()));
      } else if (attempt.problem() != null) {
        skipped.put(name, attempt.problem().problem());
      }
    }
    if (entries.isEmpty()) {
      throw Objects.requireNonNull(attempts.get(0).problem());
    }
    return new Workload<>(entries, skipped);
  }

  private static <A> Attempt<A> attempt(Scenario scenario, Function<Scenario, A> question) {
    try {
      return new Attempt<>(scenario, question.apply(scenario), null);
    } catch (InputException e) {
      return new Attempt<>(scenario, null, e);
    }
  }

  private static String name(Path directory, Scenario scenario) {
    Path below =
        directory
            .toAbsolutePath()
            .normalize()
            .relativize(scenario.file().toAbsolutePath().normalize());
    return below.resolveSibling(scenario.name()).toString().replace('\\', '/');
  }

  public ObjectNode json() {
    ObjectNode json = Json.object();
    json.set(
        "scenarios",
        Json.array(
            entries,
            entry -> Json.object().put("scenario", entry.name()).setAll(entry.answer().json())));
    return json.set("skipped", Json.of(skipped));
  }

  /** Every answer's rows after its scenario's name, under all the columns that any of them has. */
  public List<List<String>> csv() {
    Set<String> header = new LinkedHashSet<>(List.of("scenario"));
    entries.forEach(entry -> header.addAll(entry.answer().csv().get(0)));
    List<List<String>> rows = new ArrayList<>(List.of(List.copyOf(header)));
    for (Entry<A> entry : entries) {
      List<List<String>> own = entry.answer().csv();
      for (List<String> row : own.subList(1, own.size())) {
        Map<String, String> cells = new HashMap<>(Map.of("scenario", entry.name()));
        for (int at = 0; at < row.size(); at++) {
          cells.put(own.get(0).get(at), row.get(at));
        }
        rows.add(header.stream().map(column -> cells.getOrDefault(column, "")).toList());
      }
    }
    return rows;
  }

  /** One for each reason for skipping. */
  public List<Warning> warnings() {
    Map<String, List<String>> byProblem = new LinkedHashMap<>();
    skipped.forEach(
        (name, problem) ->
            byProblem.computeIfAbsent(problem, unseen -> new ArrayList<>()).add(name));
    List<Warning> warnings = new ArrayList<>();
    byProblem.forEach(
        (problem, names) ->
            warnings.add(new Warning("skipped", "skipped " + Words.few(names) + ": " + problem)));
    return warnings;
  }

  /** Each answer in full, under its scenario's name. */
  public void writeEach(Page page) {
    for (Entry<A> entry : entries) {
      page.line(Ink.ACCENT, entry.name());
      entry.answer().write(page);
      page.end();
    }
  }
}

package io.plansim.internal.bench.tajo;

import com.fasterxml.jackson.databind.JsonNode;
import io.plansim.internal.bench.tajo.GeneratedCases.Case;
import io.plansim.internal.catalog.CatalogWriter;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Times the released Tajo planner, from SQL text to its global plan, verifiers included. */
public final class RealPlannerTimes {
  /** The quartiles of one query's warm planning times. */
  public record Timing(double lowerMicros, double medianMicros, double upperMicros) {}

  private static final Path FOLDER = Path.of("benchmarks", "target", "tajo-timing");
  private static final double NANOS_PER_MICRO = 1000;

  private RealPlannerTimes() {}

  /**
   * Plans every query {@code runs} times to warm up, and then as often again under the clock. Each
   * must be one statement that Tajo accepts; it is planned on its catalog as written, unscaled.
   */
  public static List<Timing> measure(List<Query> queries, int runs)
      throws IOException, InterruptedException {
    Files.createDirectories(FOLDER);
    List<Case> cases = new ArrayList<>();
    for (Query query : queries) {
      String id = "query-" + cases.size();
      Files.writeString(
          FOLDER.resolve(id + ".json"), CatalogWriter.json(Simulation.of(query).tables()));
      Map<String, String> settings = new TreeMap<>();
      query
          .request()
          .assignments()
          .forEach(set -> settings.put(set.name(), String.valueOf(set.value())));
      cases.add(new Case(id, "tajo", id + ".json", query.script().text(), settings));
    }
    Path caseFile = GeneratedCases.write(cases, FOLDER.resolve("cases.jsonl"));
    return RecorderProcess.run("time", caseFile, runs, done -> {}).stream()
        .map(line -> line.get("nanos"))
        .map(nanos -> new Timing(micros(nanos.get(0)), micros(nanos.get(1)), micros(nanos.get(2))))
        .toList();
  }

  private static double micros(JsonNode nanos) {
    return nanos.asDouble() / NANOS_PER_MICRO;
  }
}

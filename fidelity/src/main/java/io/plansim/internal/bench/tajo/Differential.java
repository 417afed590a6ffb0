package io.plansim.internal.bench.tajo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.plansim.internal.bench.Options;
import io.plansim.internal.bench.Tally;
import io.plansim.internal.bench.tajo.GeneratedCases.Case;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs generated cases through the released Tajo planner and through plansim, and compares every
 * fact that the recorder reports. It exits with 1 if fewer than 99.5% agree.
 */
public final class Differential {
  private static final double LEAST_AGREEMENT = 0.995;

  /** A tie of two ways gives one answer this often by chance about once in 2,000 times. */
  private static final int RUNS_TO_FIND_A_TIE = 12;

  private static final int CASES_BETWEEN_REPORTS = 250;
  private static final List<String> RECORDED_FACTS =
      List.of(
          "error",
          "joinOrder",
          "joins",
          "broadcast",
          "stages",
          "shuffles",
          "leafTasks",
          "leafPartitions",
          "leafJoins",
          "leafAggregates");
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path folder;
  private final Map<String, Catalog> catalogs = new HashMap<>();
  private final Tally tally = new Tally();
  private final Tally.Counts leftOut = new Tally.Counts();

  private Differential(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Options options =
        Options.parse(
            "bench.tajo.Differential", args, "--cases", "200", "--seed", "1", "--folder", "");
    long seed = options.number("--seed");
    Path folder = options.path("--folder", "fidelity/target/tajo-seed-" + seed);
    Differential differential = new Differential(folder);
    Tally tally = differential.run(GeneratedCases.of(seed, options.number("--cases")));
    System.out.println(tally.differences() + differential.leftOut.under("Left out") + tally);
    System.out.println("The cases and Tajo's answers are in " + folder);
    System.exit(tally.agreement() >= LEAST_AGREEMENT ? 0 : 1);
  }

  private Tally run(GeneratedCases generated) throws IOException, InterruptedException {
    generated.writeCatalogsTo(folder);
    List<Case> suspects = new ArrayList<>();
    Map<String, JsonNode> first = answers(generated.cases(), "answers", 1);
    for (Case one : generated.cases()) {
      JsonNode answer = Objects.requireNonNull(first.get(one.id())).get(0);
      if (answer.has("crash")) {
        boolean foreseen = !predict(one).path("error").asText().equals("none");
        leftOut.add(
            "Tajo crashes, and plansim reports "
                + (foreseen ? "an" : "no")
                + " error: "
                + answer.get("crash").asText());
      } else if (predict(one).equals(answer.get("facts"))) {
        tally.compared("");
      } else if (answer.has("defect")) {
        leftOut.add("Tajo's defect: " + answer.get("defect").asText());
      } else {
        suspects.add(one);
      }
    }
    Map<String, JsonNode> again = answers(suspects, "repeated-answers", RUNS_TO_FIND_A_TIE);
    for (Case one : suspects) {
      JsonNode answers = Objects.requireNonNull(again.get(one.id()));
      if (answers.size() > 1 || !answers.equals(first.get(one.id()))) {
        leftOut.add("Tajo disagrees with itself");
      } else {
        tally.compared(difference(one, answers.get(0).get("facts"), predict(one)));
      }
    }
    return tally;
  }

  /** A fact that only one side has differs too. */
  private static String difference(Case one, JsonNode real, JsonNode predicted) {
    Map<String, @Nullable JsonNode> ofTajo = new LinkedHashMap<>();
    Map<String, JsonNode> ofPlansim = new HashMap<>();
    predicted.properties().forEach(fact -> ofPlansim.put(fact.getKey(), fact.getValue()));
    real.properties().forEach(fact -> ofTajo.put(fact.getKey(), fact.getValue()));
    predicted.fieldNames().forEachRemaining(fact -> ofTajo.putIfAbsent(fact, null));
    String heading =
        "%s on %s %s\n  %s\n".formatted(one.id(), one.catalog(), one.settings(), one.sql());
    return Tally.difference(heading, ofTajo, ofPlansim);
  }

  /** Tajo's answers by case id. Those of an earlier run are reused where the case is the same. */
  private Map<String, JsonNode> answers(List<Case> cases, String name, int runs)
      throws IOException, InterruptedException {
    Path store = folder.resolve(name + ".jsonl");
    List<String> lines =
        new ArrayList<>(Files.exists(store) ? Files.readAllLines(store) : List.of());
    Map<JsonNode, JsonNode> known = new HashMap<>();
    for (String line : lines) {
      JsonNode stored = JSON.readTree(line);
      known.put(stored.get("case"), stored.get("answers"));
    }
    List<Case> missing =
        cases.stream().filter(one -> !known.containsKey(JSON.<JsonNode>valueToTree(one))).toList();
    if (!missing.isEmpty()) {
      Path caseFile = GeneratedCases.write(missing, folder.resolve("asked.jsonl"));
      List<JsonNode> recorded =
          RecorderProcess.run("facts", caseFile, runs, done -> showProgress(done, missing.size()));
      for (int at = 0; at < missing.size(); at++) {
        JsonNode asked = JSON.valueToTree(missing.get(at));
        JsonNode answers = recorded.get(at).get("answers");
        known.put(asked, answers);
        lines.add(
            JSON.writeValueAsString(new TreeMap<>(Map.of("case", asked, "answers", answers))));
      }
      Files.write(store, lines);
    }
    Map<String, JsonNode> byId = new HashMap<>();
    cases.forEach(one -> byId.put(one.id(), known.get(JSON.<JsonNode>valueToTree(one))));
    return byId;
  }

  private static void showProgress(int done, int all) {
    if (done % CASES_BETWEEN_REPORTS == 0) {
      System.err.println("Tajo has planned " + done + " of " + all + " cases");
    }
  }

  private JsonNode predict(Case one) throws IOException {
    Catalog catalog =
        catalogs.computeIfAbsent(one.catalog(), file -> CatalogReader.read(folder.resolve(file)));
    Query query = Query.of(Engines.named(one.engine()), Source.of(one.id(), one.sql()), catalog);
    for (Map.Entry<String, String> setting : one.settings().entrySet()) {
      query = query.set(setting.getKey(), setting.getValue());
    }
    Map<String, Object> facts = new LinkedHashMap<>();
    try {
      facts.putAll(query.explain().facts());
      facts.keySet().retainAll(RECORDED_FACTS);
    } catch (InputException refusal) {
      facts.put("refused", refusal.problem());
    }
    // Through text, so that numbers get the same node types as the recorder's.
    return JSON.readTree(JSON.writeValueAsString(facts));
  }
}

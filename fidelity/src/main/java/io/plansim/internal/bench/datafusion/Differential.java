package io.plansim.internal.bench.datafusion;

import io.plansim.internal.bench.Options;
import io.plansim.internal.bench.Tally;
import io.plansim.internal.bench.duckdb.GeneratedQuery;
import io.plansim.internal.bench.duckdb.GeneratedShapes;
import io.plansim.internal.bench.duckdb.GeneratedTable;
import io.plansim.internal.bench.duckdb.Warehouse;
import io.plansim.internal.bench.duckdb.WorkerTally;
import io.plansim.internal.bench.random.Dice;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.document.Node;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Has DataFusion plan generated queries under random settings, and compares every fact with
 * plansim's. It exits with 1 if too few agree.
 */
public final class Differential {
  private static final Engine WORKER = Engines.named("worker");
  private static final long MOST_ROWS = 1_500_000;
  private static final int MOST_TABLES = 6;
  private static final String THREADS = "datafusion.execution.target_partitions";
  private static final String BATCH_ROWS = "datafusion.execution.batch_size";

  /** The settings that the worker passes on under other names. */
  private static final Map<String, String> WORKERS_NAMES =
      Map.of(THREADS, "threads", BATCH_ROWS, "batch_rows");

  private Differential() {}

  public static void main(String[] args) throws IOException, SQLException, InterruptedException {
    Options options =
        Options.parse(
            "bench.datafusion.Differential",
            args,
            "--cases",
            "500",
            "--seed",
            "1",
            "--folder",
            "",
            "--python",
            "");
    Path root = Path.of("");
    DataFusion engine =
        new DataFusion(options.path("--python", DataFusion.in(root).python().toString()), root);
    if (!engine.isInstalled()) {
      System.err.println(DataFusion.HOW_TO_INSTALL);
      System.exit(2);
    }
    long seed = options.number("--seed");
    Path folder = options.path("--folder", "fidelity/target/datafusion-seed-" + seed);
    WorkerTally tally = run(engine, new Dice(seed), options.number("--cases"), MOST_ROWS, folder);
    System.out.print(tally.report());
    System.exit(tally.meetsTargets() ? 0 : 1);
  }

  static WorkerTally run(DataFusion engine, Dice dice, int cases, long mostRows, Path folder)
      throws IOException, SQLException, InterruptedException {
    List<GeneratedTable> tables = GeneratedTable.all(dice, mostRows);
    Catalog catalog = Warehouse.write(tables, folder);
    List<DataFusion.Question> questions = new ArrayList<>();
    List<Integer> tablesRead = new ArrayList<>();
    for (int i = 0; i < cases; i++) {
      boolean isShape = dice.chance(0.3);
      List<GeneratedTable> read =
          dice.shuffled(tables).subList(0, isShape ? 3 : dice.between(1, MOST_TABLES));
      String sql = isShape ? GeneratedShapes.over(read, dice) : GeneratedQuery.over(read, dice);
      questions.add(new DataFusion.Question(sql, settings(dice)));
      tablesRead.add(read.size());
    }
    WorkerTally tally = new WorkerTally();
    List<Map<String, Node>> answers = engine.explain(questions, folder);
    for (int i = 0; i < cases; i++) {
      Node plan = answers.get(i).get("plan");
      if (plan == null) {
        tally.leftOut("DataFusion rejects it");
      } else {
        tally.compared(tablesRead.get(i), difference(questions.get(i), plan.text(), catalog));
      }
    }
    return tally;
  }

  private static Map<String, String> settings(Dice dice) {
    Map<String, String> settings = new TreeMap<>();
    settings.put(THREADS, dice.oneOf("1", "2", "4", "4", "8"));
    settings.put(BATCH_ROWS, dice.oneOf("8192", "65536"));
    settings.put("datafusion.execution.collect_statistics", Boolean.toString(dice.chance(0.95)));
    for (String flag :
        List.of("prefer_hash_join", "repartition_joins", "repartition_aggregations")) {
      settings.put("datafusion.optimizer." + flag, Boolean.toString(dice.chance(0.95)));
    }
    return settings;
  }

  private static String difference(DataFusion.Question question, String printed, Catalog catalog) {
    Query query =
        Query.of(WORKER, Source.of("query", question.sql()), catalog)
            .set("execution_target", "DataFusion")
            .set("cpu_millicores", "8000")
            .set("memory_bytes", Long.toString(1L << 60));
    for (Map.Entry<String, String> setting : question.settings().entrySet()) {
      query =
          query.set(
              WORKERS_NAMES.getOrDefault(setting.getKey(), setting.getKey()), setting.getValue());
    }
    String heading = question.sql() + "\n  " + question.settings() + "\n";
    try {
      Plan plan = query.explain();
      return Tally.difference(
          heading + "  build is " + plan.certainty().get("build") + "\n",
          WORKER.observedFacts(Source.of("plan", printed), Map.of(), catalog.tables()),
          plan.facts());
    } catch (InputException refusal) {
      return heading + "  plansim refuses it: " + refusal.problem() + "\n";
    }
  }
}

package io.plansim.internal.bench.clickhouse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.clickhouse.verify.RealPlan;
import io.plansim.internal.input.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Builds a database from a script, and prints a case file with the real engine's facts in {@code
 * expect}. A case that the engine rejects, or answers differently the second time, is dropped. A
 * fact that EXPLAIN does not settle is left out.
 */
public final class Recorder {
  private static final Pattern INSERT =
      Pattern.compile("(?i)^\\s*INSERT\\s+INTO\\s+[\\w.]+\\s*(\\([^)]*\\)\\s*)?(?=SELECT|WITH)");

  private final EmbeddedClickHouse server;
  private final List<Table> tables;

  Recorder(EmbeddedClickHouse server, List<Table> tables) {
    this.server = server;
    this.tables = tables;
  }

  public static void main(String[] args) throws IOException {
    if (args.length != 2) {
      System.err.println(
          "usage: benchmarks/run bench.clickhouse.Recorder SETUP.sql CASES.jsonl > RECORDED.jsonl");
      System.exit(2);
    }
    try (EmbeddedClickHouse server = new EmbeddedClickHouse()) {
      server.runScript(Files.readString(Path.of(args[0])));
      Recorder recorder = new Recorder(server, server.tables(warning -> {}));
      String version = server.run("SELECT version()").strip();
      for (ObjectNode line : RecordedQuery.linesOf(Path.of(args[1]))) {
        RecordedQuery asked = RecordedQuery.of(line);
        try {
          Map<String, Object> facts = recorder.facts(asked.sql(), asked.settings());
          if (!facts.equals(recorder.facts(asked.sql(), asked.settings()))) {
            throw new EmbeddedClickHouse.Refused("the answer changes");
          }
          line.set("expect", RecordedQuery.JSON.valueToTree(facts));
          System.out.println(line.put("evidence", "ran").put("version", version));
        } catch (EmbeddedClickHouse.Refused refusal) {
          System.err.println(asked.id() + " is dropped: " + refusal.getMessage());
        }
      }
    }
  }

  /** Of an INSERT only the SELECT is taken, so that no case changes the data. */
  Map<String, Object> facts(String statement, Map<String, String> settings) {
    String sql = INSERT.matcher(statement).replaceFirst("");
    return server.under(
        settings,
        () -> {
          String printed =
              server.run("EXPLAIN json = 1, actions = 1, indexes = 1, projections = 1 " + sql)
                  + server.run("EXPLAIN PIPELINE " + sql);
          return new RealPlan(Source.of("EXPLAIN", printed), tables)
              .facts(ExplainedSubqueries.workOf(server.run("EXPLAIN QUERY TREE " + sql), tables));
        });
  }
}

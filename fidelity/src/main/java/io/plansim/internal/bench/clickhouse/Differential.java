package io.plansim.internal.bench.clickhouse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.bench.Options;
import io.plansim.internal.bench.random.Dice;
import io.plansim.internal.catalog.CatalogWriter;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings;
import io.plansim.internal.engine.clickhouse.settings.Compatibility;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds generated schemas in the real ClickHouse, imports each as a user would, and compares every
 * fact of generated queries. It exits with 1 if more than 1% of them differ by more than a count of
 * granules that is not labelled exact, or if {@code compatibility} gives a setting another value.
 */
public final class Differential {
  private static final double LEAST_AGREEMENT = 0.99;

  private Differential() {}

  public static void main(String[] args) throws IOException {
    Options options =
        Options.parse(
            "bench.clickhouse.Differential",
            args,
            "--schemas",
            "10",
            "--queries",
            "30",
            "--seed",
            "1",
            "--folder",
            "");
    Path folder =
        Files.createDirectories(
            options.path(
                "--folder", "fidelity/target/clickhouse-seed-" + options.number("--seed")));
    Dice dice = new Dice(options.number("--seed"));
    List<String> cases = new ArrayList<>();
    List<String> otherDefaults;
    try (EmbeddedClickHouse server = new EmbeddedClickHouse()) {
      for (int number = 1; number <= options.number("--schemas"); number++) {
        server.runScript("CREATE DATABASE s%d;\nUSE s%d".formatted(number, number));
        cases.addAll(
            record(
                server,
                new GeneratedQuery(dice, GeneratedSchema.of(dice)),
                options.number("--queries"),
                folder.resolve("s" + number)));
        server.runScript("USE default;\nDROP DATABASE s%d SYNC".formatted(number));
      }
      otherDefaults = otherDefaults(server);
    }
    GranuleTally tally =
        Agreement.of(Files.write(folder.resolve("cases.jsonl"), cases), new HashMap<>());
    System.out.print(tally.differences() + tally.report());
    otherDefaults.forEach(System.out::println);
    System.out.println("The schemas, their catalogs and the cases are in " + folder);
    System.exit(tally.agreement() >= LEAST_AGREEMENT && otherDefaults.isEmpty() ? 0 : 1);
  }

  /** Lines of a case file, with the real engine's facts. */
  private static List<String> record(
      EmbeddedClickHouse server, GeneratedQuery queries, int count, Path stem) throws IOException {
    Files.writeString(Path.of(stem + ".sql"), queries.schema().script());
    server.runScript(queries.schema().script());
    List<Table> tables = server.tables(warning -> System.err.println(warning.message()));
    Files.writeString(Path.of(stem + ".json"), CatalogWriter.json(tables));
    Recorder recorder = new Recorder(server, tables);
    List<String> lines = new ArrayList<>();
    for (int number = 1; number <= count; number++) {
      String sql = queries.sql();
      Map<String, String> settings = queries.settings();
      try {
        ObjectNode line =
            RecordedQuery.JSON.valueToTree(
                new RecordedQuery(
                    stem.getFileName() + "/q" + number,
                    sql,
                    settings,
                    recorder.facts(sql, settings)));
        lines.add(
            line.put("engine", "clickhouse")
                .put("catalog", stem.getFileName() + ".json")
                .toString());
      } catch (EmbeddedClickHouse.Refused refusal) {
        System.err.println("ClickHouse rejects " + sql + ": " + refusal.getMessage());
      }
    }
    return lines;
  }

  /** The settings whose default, today or under an earlier version, is not the server's. */
  private static List<String> otherDefaults(EmbeddedClickHouse server) {
    List<String> versions = new ArrayList<>(List.of(""));
    versions.addAll(
        server.run("SELECT DISTINCT version FROM system.settings_changes").lines().toList());
    List<String> differing = new ArrayList<>();
    for (String version : versions) {
      Session session = new Session(ClickHouseSettings.ALL.defaults());
      session.set(
          ClickHouseSettings.ALL.meantBy("compatibility"),
          new Assignment("compatibility", version, Origin.FLAG));
      Compatibility.apply(session);
      for (String line :
          server
              .under(
                  Map.of("compatibility", version),
                  () -> server.run("SELECT name, value FROM system.settings"))
              .lines()
              .toList()) {
        String[] real = line.split("\t", -1);
        ClickHouseSettings.ALL
            .find(real[0])
            .filter(
                setting ->
                    setting.notModelledBecause().isEmpty() && setting.ignoredBecause().isEmpty())
            .filter(
                setting ->
                    setting.parse(real[1].replace("'", ""))
                        != session.current().own(setting).code())
            .ifPresent(
                setting ->
                    differing.add(
                        "With compatibility = '%s', ClickHouse has %s = %s"
                            .formatted(version, real[0], real[1])));
      }
    }
    return differing;
  }
}

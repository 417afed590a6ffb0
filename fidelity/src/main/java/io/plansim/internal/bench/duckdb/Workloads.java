package io.plansim.internal.bench.duckdb;

import io.plansim.internal.bench.Options;
import io.plansim.internal.catalog.CatalogWriter;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies a folder of workloads, with catalogs that this release imports from their data. Given a
 * {@code duckdb_jdbc} jar, it also records that release's plans of the DuckDB cases, as {@code
 * duckdb-NAME-VERSION.jsonl}.
 *
 * <p>The folder has case files, {@code catalogs/NAME.json} and {@code setup/NAME.sql}. The data of
 * NAME is what that script writes in {@code DATA/NAME}, when it runs on {@code NAME.duckdb}.
 */
public final class Workloads {
  private Workloads() {}

  public static void main(String[] args) throws IOException, SQLException {
    Options options =
        Options.parse(
            "bench.duckdb.Workloads", args, "--from", "", "--data", "", "--to", "", "--driver", "");
    Path from = options.path("--from", "workloads");
    Path to = options.path("--to", "fidelity/target/workloads");
    Path data = options.path("--data", to.resolve("data").toString());
    Path jar = options.path("--driver", "");
    Files.createDirectories(to.resolve("catalogs"));
    Map<String, DataSet> dataSets = new HashMap<>();
    for (Path catalog : filesIn(from.resolve("catalogs"), "*.json")) {
      String name = "catalogs/" + catalog.getFileName();
      DataSet dataSet = DataSet.imported(catalog, data);
      Files.writeString(to.resolve(name), CatalogWriter.json(dataSet.tables()));
      dataSets.put(name, dataSet);
    }
    for (Path cases : filesIn(from, "*.jsonl")) {
      Files.writeString(to.resolve(cases.getFileName()), Files.readString(cases));
    }
    if (!jar.toString().isEmpty()) {
      Recorder recorder = new Recorder(DuckDb.driverIn(jar), dataSets);
      for (Path cases : filesIn(from, "duckdb-*.jsonl")) {
        String name = String.valueOf(cases.getFileName());
        Path answers = to.resolve(name.replace(".jsonl", "-" + recorder.series() + ".jsonl"));
        Files.write(answers, recorder.answers(cases));
        System.out.println("Recorded " + answers);
      }
    }
  }

  private static List<Path> filesIn(Path folder, String glob) throws IOException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, glob)) {
      found.forEach(files::add);
    }
    Collections.sort(files);
    return files;
  }
}

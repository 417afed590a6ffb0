package io.plansim.internal.bench.clickhouse;

import io.plansim.internal.bench.Options;
import io.plansim.internal.catalog.CatalogWriter;
import io.plansim.internal.input.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Builds each workload's database in the real ClickHouse, and imports its catalog as a user would.
 * A workload is a folder with a {@code setup.sql}. The case files beside those folders are copied,
 * so that they name the new catalogs.
 */
public final class Reimport {
  private Reimport() {}

  public static void main(String[] args) throws IOException {
    Options options =
        Options.parse("bench.clickhouse.Reimport", args, "--workloads", "", "--folder", "");
    Path workloads = options.path("--workloads", "scenarios/cases/clickhouse");
    Path folder =
        Files.createDirectories(options.path("--folder", "fidelity/target/clickhouse-workloads"));
    try (Stream<Path> entries = Files.list(workloads)) {
      for (Path entry : entries.sorted().toList()) {
        Path copy = folder.resolve(entry.getFileName().toString());
        if (Files.exists(entry.resolve("setup.sql"))) {
          importOne(
              entry.resolve("setup.sql"), Files.createDirectories(copy).resolve("catalog.json"));
        } else if (entry.toString().endsWith(".jsonl")) {
          AtomicFiles.write(copy, Files.readString(entry));
        }
      }
    }
    System.out.println("The catalogs and cases are in " + folder);
  }

  private static void importOne(Path setup, Path catalog) throws IOException {
    try (EmbeddedClickHouse server = new EmbeddedClickHouse()) {
      server.runScript(Files.readString(setup));
      AtomicFiles.write(
          catalog,
          CatalogWriter.json(
              server.tables(warning -> System.err.println(setup + ": " + warning.message()))));
    }
  }
}

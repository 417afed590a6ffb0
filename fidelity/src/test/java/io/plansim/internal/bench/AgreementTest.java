package io.plansim.internal.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgreementTest {
  @Test
  void countsWhatPlansWhatAgreesAndWhatMisleads(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("catalog.yaml"),
        """
        tables:
          - {name: known, rows: 10, bytes: 80, columns: [{name: k, type: int64}]}
          - {name: odd, rows: 10, bytes: 80, columns: [{name: k, type: int64}], notModelled: [a policy]}
        """);
    String line =
        """
        {"engine": "worker", "catalog": "catalog.yaml", "sql": "%s", "expect": {"sort": "%s"}}
        """;
    Files.writeString(
        folder.resolve("mixed.jsonl"),
        line.formatted("SELECT k FROM known", "none")
            + line.formatted("SELECT k FROM known", "top-n")
            + line.formatted("SELECT k FROM odd", "top-n")
            + line.formatted("SELECT k FROM missing", "none"));
    assertEquals(
        "| worker | mixed | 4 | 75% | 25% |  | 25% | 66.7% |",
        Agreement.table(folder).lines().toList().get(2));
  }
}

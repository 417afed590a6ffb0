package io.plansim.internal.acceptance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.acceptance.Installation.Run;
import io.plansim.internal.bench.duckdb.TpchParquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
  private static Installation plansim;
  private static List<Run> firstRuns;

  @TempDir Path work;

  @BeforeAll
  static void unpackAndStartTwiceAtOnce(@TempDir Path folder) throws Exception {
    plansim = Installation.unpackInto(Files.createDirectory(folder.resolve("with a space")));
    Process one = plansim.start(folder, "plansim --version");
    Process other = plansim.start(folder, "plansim --version");
    firstRuns = List.of(Installation.finish(one), Installation.finish(other));
  }

  @Test
  void twoFirstRunsAtOnceBothWork() {
    Run expected = new Run(0, "plansim " + System.getProperty("plansim.version") + "\n");
    assertEquals(List.of(expected, expected), firstRuns);
  }

  @Test
  void itShipsCompletionAndAWindowsScript() throws IOException {
    assertTrue(
        Files.readString(plansim.home().resolve("completion/plansim.bash")).contains("headroom"));
    assertTrue(Files.readString(plansim.home().resolve("bin/plansim.cmd")).contains("plansim.jar"));
  }

  @Test
  void aTableThatOutgrowsAThresholdFailsTheCheckWithItsCause() throws Exception {
    TpchParquet.write(0.01, Files.createDirectory(work.resolve("data")));
    Files.writeString(
        work.resolve("orders.yaml"),
        """
        engine: yql
        catalog: tables.yaml
        settings: {yt.MapJoinLimit: 512K}
        sql: |
          SELECT o.o_orderkey, c.c_name
          FROM orders AS o JOIN customer AS c ON o.o_custkey = c.c_custkey;
        """);
    succeed("plansim import parquet data/orders.parquet data/customer.parquet -o tables.yaml");
    assertTrue(succeed("plansim explain orders.yaml").contains(": map,"));
    succeed("plansim check . --update");
    assertEquals("1 passed, 0 failed\n", succeed("plansim check ."));

    TpchParquet.write(0.03, Files.createDirectory(work.resolve("later")));
    succeed("plansim import parquet later/customer.parquet -o tables.yaml");
    Run check = plansim.run(work, "plansim check .");

    assertEquals(1, check.status(), check.output());
    assertTrue(
        check
            .output()
            .matches(
                "(?s).*map became sharded-map, because .*customer.* > yt\\.MapJoinLimit 512K.*"),
        check.output());
  }

  @Test
  void namesOutsideAsciiSurviveTheCLocale() throws Exception {
    Files.writeString(
        work.resolve("c.yaml"),
        "tables: [{name: заказы, rows: 9, bytes: 1G, columns: [{name: к, type: int64}]}]");
    Files.writeString(work.resolve("q.sql"), "SELECT `к` FROM `заказы` ORDER BY `к`;");
    Files.writeString(
        work.resolve("run.sh"),
        "LC_ALL=C plansim explain q.sql --engine yql --catalog c.yaml --scale заказы=2");
    assertTrue(succeed("sh run.sh").contains("заказы"));
  }

  private String succeed(String command) throws IOException, InterruptedException {
    Run run = plansim.run(work, command);
    assertEquals(0, run.status(), command + "\n" + run.output());
    return run.output();
  }
}

package io.plansim.internal.engine.worker;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.engine.Plans;
import io.plansim.internal.input.InputException;
import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkerTomlTest {
  private static final Plans RETAIL = Plans.of("worker", "scenarios/catalogs/worker-retail.json");
  private static final String ALLOCATION =
      """
      [session.submission_options.compute_requirements]
      cpu_millicores = 4_000
      memory_bytes = 4294967296
      """;
  private static final String TUNING = "[session.submission_options.compute_requirements.tuning]\n";

  private static Plan under(String toml) {
    return RETAIL.under("worker.toml", toml, "SELECT id FROM orders ORDER BY amount");
  }

  @Test
  void theWholeSessionTableIsRead() {
    Plan plan =
        under(
            """
            [session]
            max_artifact_chunks = 8192
            default_settings = { namespace = ["sales", "eu"], time_zone = "Europe/Berlin" }

            [session.submission_options]
            worker_scope = "Workload"
            execution_timeout = { secs = 600, nanos = 0 }
            """
                + ALLOCATION
                + TUNING
                + "batch_rows = 1024\n");
    assertEquals(List.of(), plan.warnings());
    assertEquals(
        List.of(1024L, 65536L, 4L, 1L),
        List.of("batchRows", "writeBatchRows", "writeParallelism", "parallelism").stream()
            .map(plan.facts()::get)
            .toList());
  }

  @Test
  void everyViolationIsReportedWithItsLine() {
    String message =
        under(
                ALLOCATION
                    + TUNING
                    + "threads = 2\n"
                    + "write_parallelism = 3\n"
                    + "batch_rows = 0\n"
                    + "query_memory_bytes = 4000000000\n")
            .refusal()
            .message();
    assertEquals(
        List.of(
            "3 settings break the worker's rules:",
            "worker.toml:6: write_parallelism",
            "worker.toml:7: batch_rows",
            "worker.toml:8: query_memory_bytes"),
        message
            .lines()
            .map(line -> line.replaceAll(" +(\\S+ \\w+) .*", line.startsWith(" ") ? "$1" : "$0"))
            .toList());
  }

  @Test
  void tuningAloneLacksBothPartsOfTheAllocation() {
    String compute = "session.submission_options.compute_requirements.";
    assertEquals(
        List.of(compute + "cpu_millicores", compute + "memory_bytes"),
        under(TUNING + "threads = 2").facts().get("invalid"));
  }

  @Test
  void aNumberInQuotesIsNoNumber() {
    assertEquals(
        "invalid-setting", under(ALLOCATION + TUNING + "threads = \"2\"").facts().get("error"));
  }

  @Test
  void aKeyInTheWrongTableGetsTheRightOne() {
    String warning = under(ALLOCATION + "threads = 2").warnings().get(0).toString();
    assertTrue(warning.startsWith("worker.toml:4") && warning.contains("tuning.threads?"), warning);
  }

  @Test
  void aDerivedBudgetIsAssumed() {
    assertEquals(Certainty.ASSUMED, under(ALLOCATION).overall().get(0).certainty());
    assertEquals(
        Certainty.ESTIMATED,
        under(ALLOCATION + TUNING + "query_memory_bytes = 1073741824")
            .overall()
            .get(0)
            .certainty());
  }

  @Test
  void legalButWastefulValuesGetWarnings() {
    String toml =
        "session.max_artifact_chunks = 2\n"
            + "session.submission_options.execution_target = \"DataFusion\"\n"
            + ALLOCATION
            + TUNING
            + "threads = 5";
    assertEquals(
        List.of("extra-threads", "executor-needed", "unreachable-limit"),
        Plans.warningCodes(under(toml)));
  }

  @Test
  void brokenTomlIsRefusedAtItsLine() {
    String message =
        assertThrows(InputException.class, () -> under(ALLOCATION + "threads == 2")).getMessage();
    assertTrue(message.startsWith("worker.toml:4") && message.contains("not valid TOML"), message);
  }
}

package io.plansim.internal.bench.duckdb;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryAgreementTest {
  private static final Path ROOT = Path.of("..");

  @Test
  void theRecordedRunsEndAsPredicted() {
    List<MemoryAgreement.Verdict> all =
        MemoryAgreement.verdicts(ROOT, ROOT.resolve(MemoryWorkload.FOLDER));
    for (boolean heldOut : List.of(false, true)) {
      List<MemoryAgreement.Verdict> runs =
          all.stream().filter(run -> run.heldOut() == heldOut).toList();
      assertTrue(runs.size() >= 150, "too few runs");
      assertTrue(
          MemoryAgreement.meetsTargets(runs),
          () -> MemoryAgreement.report(heldOut ? "Held out" : "Fitted", runs));
    }
  }
}

package io.plansim.internal.bench.datafusion;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.plansim.internal.bench.duckdb.WorkerTally;
import io.plansim.internal.bench.random.Dice;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFusionDifferentialTest {
  @Test
  void aShortRoundAgreesWithDataFusion(@TempDir Path folder)
      throws IOException, SQLException, InterruptedException {
    DataFusion engine = DataFusion.in(Path.of(".."));
    assumeTrue(engine.isInstalled(), DataFusion.HOW_TO_INSTALL);
    WorkerTally tally = Differential.run(engine, new Dice(1), 80, 200_000, folder);
    assertTrue(tally.meetsTargets(), tally::report);
  }
}

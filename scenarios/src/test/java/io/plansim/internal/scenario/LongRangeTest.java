package io.plansim.internal.scenario;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.settings.Setting;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Levers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LongRangeTest {
  @Test
  void aSettingWhoseSearchIsGivenUpIsNotCalledIdle() {
    Query query =
        new ScenarioReader().read(Path.of("library/yql/three-thousand-daily-tables.yaml")).query();
    List<String> idle = Levers.of(Simulation.of(query)).idle().stream().map(Setting::name).toList();
    assertTrue(idle.contains("yt.DataSizePerJob"), idle::toString);
    assertFalse(idle.contains("yt.MinTempAvgChunkSize"), idle::toString);
  }
}

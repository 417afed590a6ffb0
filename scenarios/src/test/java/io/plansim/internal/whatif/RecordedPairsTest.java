package io.plansim.internal.whatif;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.plansim.internal.engine.Engine;
import io.plansim.internal.scenario.Case;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.SettingAxis;
import io.plansim.internal.whatif.sweep.Sweep;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Cases whose ids end in a and b are one query, run on real Tajo with a setting one unit apart. */
class RecordedPairsTest {
  @TestFactory
  Stream<DynamicTest> aSweepHasABoundaryExactlyWhereTheEngineFlipped() {
    Map<String, Case> byId = new TreeMap<>();
    Corpus.cases("tajo").forEach(recorded -> byId.put(recorded.id(), recorded));
    List<String> stems =
        byId.keySet().stream()
            .filter(id -> id.endsWith("a"))
            .map(id -> id.substring(0, id.length() - 1))
            .filter(stem -> byId.containsKey(stem + "b"))
            .toList();
    assertFalse(stems.isEmpty());
    return stems.stream()
        .map(
            stem ->
                DynamicTest.dynamicTest(
                    stem, () -> check(byId.get(stem + "a"), byId.get(stem + "b"))));
  }

  private static void check(Case first, Case second) {
    Simulation one = Simulation.of(first.query());
    Simulation other = Simulation.of(second.query());
    Engine engine = one.query().engine();
    List<Setting> differing =
        engine.settings().all().stream()
            .filter(
                setting ->
                    one.settings().own(setting).code() != other.settings().own(setting).code())
            .toList();
    assertEquals(1, differing.size(), differing::toString);
    Setting setting = differing.get(0);
    long upper = Math.max(one.settings().code(setting), other.settings().code(setting));
    assertEquals(1, Math.abs(one.settings().code(setting) - other.settings().code(setting)));

    List<String> changed =
        FactChange.between(first.expect(), second.expect()).stream().map(FactChange::name).toList();
    List<String> by = changed.isEmpty() ? List.copyOf(first.expect().keySet()) : changed;
    Sweep sweep =
        Sweep.of(one, SettingAxis.of(setting).wholeRange(one), Sweep.factsNamed(by, engine));
    boolean hasBoundary = sweep.regions().stream().anyMatch(region -> region.from() == upper);
    assertEquals(!changed.isEmpty(), hasBoundary, () -> setting + " at " + upper + ", by " + by);
  }
}

package io.plansim.internal.scenario;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.cost.Work;
import io.plansim.internal.engine.Probe;
import io.plansim.internal.engine.SizedQuery;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.json.ForecastJson;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.plan.Step;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.text.Page;
import io.plansim.internal.text.PlanText;
import io.plansim.internal.whatif.PlanCost;
import io.plansim.internal.whatif.sweep.Range;
import io.plansim.internal.whatif.sweep.SettingAxis;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every bundled scenario on empty, huge and undescribed tables, and at each setting's two ends. */
class ExtremesTest {
  private static final long EXABYTE = 1L << 60;

  @TestFactory
  Stream<DynamicTest> arithmeticHolds() {
    return Library.scenarios().stream()
        .map(scenario -> dynamicTest(scenario.file().toString(), () -> holds(scenario.query())));
  }

  private static void holds(Query query) {
    Simulation simulation = Simulation.of(query);
    Sizes huge = query.sizes();
    for (Table table : simulation.tables()) {
      huge = huge.withBytes(table, EXABYTE);
    }
    for (Sizes sizes : List.of(query.sizes().scaled(0), huge)) {
      SizedQuery sized = simulation.at(sizes);
      isSane(query, simulation.newProbe(), sized, "");
      for (Setting setting : simulation.newProbe().explain(sized).consulted()) {
        if (setting instanceof Setting.Whole || setting instanceof Setting.Ratio) {
          Range whole = SettingAxis.of(setting).wholeRange(simulation);
          for (long end : new long[] {whole.from(), whole.to()}) {
            isSane(
                query,
                simulation.newProbe().hold(setting, end),
                sized,
                setting + "=" + setting.format(end));
          }
        }
      }
    }
    Simulation undescribed =
        Simulation.of(query.withSizes(Sizes.of(withoutColumnStatistics(query.sizes().catalog()))));
    isSane(query, undescribed.newProbe(), undescribed.sized(), "no column statistics");
  }

  private static void isSane(Query query, Probe probe, SizedQuery sized, String where) {
    Plan plan = probe.explain(sized);
    probe.run(sized);
    assertEquals(plan.facts(), probe.facts(), "silent and explained runs differ: " + where);
    Page page = new Page(false);
    new PlanText(page, PlanText.Depth.EVERYTHING, Map.of()).write(plan);
    String text = where + "\n" + page + ForecastJson.of(PlanCost.of(plan, query.engine()));
    assertFalse(text.contains("NaN") || text.contains("Infinity"), text);
    for (Step step : plan.steps()) {
      Work work = step.work();
      assertTrue(
          LongStream.of(
                  step.rows(),
                  step.bytes(),
                  work.jobs(),
                  work.readBytes(),
                  work.shuffledBytes(),
                  work.broadcastBytes(),
                  work.writtenBytes(),
                  work.jobMemoryBytes())
              .allMatch(amount -> amount >= 0),
          text);
    }
    assertTrue(
        plan.facts().values().stream()
            .flatMap(
                value -> value instanceof Collection<?> items ? items.stream() : Stream.of(value))
            .noneMatch(value -> value instanceof Number number && number.doubleValue() < 0),
        () -> plan.facts() + text);
  }

  private static Catalog withoutColumnStatistics(Catalog catalog) {
    return Catalog.of(
        catalog.tables().stream()
            .map(
                table ->
                    table.toBuilder()
                        .columns(
                            table.columns().stream()
                                .map(column -> Column.of(column.name(), column.type()))
                                .toList())
                        .build())
            .toList());
  }
}

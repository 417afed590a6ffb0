package io.plansim.internal.engine.yql;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.plansim.internal.engine.yql.settings.OperationSettings;
import io.plansim.internal.engine.yql.settings.YqlSettings;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.settings.Affects;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A pragma that bears on plans either changes one, or is listed as not modelled. */
class PragmaEffectsTest {
  private static final List<Simulation> SCRIPTS =
      Scripts.examples().stream()
          .filter(
              example ->
                  !example.claims().startsWith("refused")
                      && !example.sql().contains("//logs/day`)"))
          .map(example -> Simulation.of(Scripts.query(example.sql())))
          .toList();
  private static final List<Plan> PLANS = SCRIPTS.stream().map(Simulation::explain).toList();

  @TestFactory
  Stream<DynamicTest> eachChangesSomePlan() {
    return YqlSettings.all().all().stream()
        .filter(setting -> setting.affects() != Affects.NONE)
        .filter(
            setting -> setting.notModelledBecause().isEmpty() && setting.ignoredBecause().isEmpty())
        .map(setting -> dynamicTest(setting.name(), () -> assertTrue(changesSomePlan(setting))));
  }

  private static boolean changesSomePlan(Setting setting) {
    for (int index = 0; index < SCRIPTS.size(); index++) {
      Plan before = PLANS.get(index);
      if (setting.isReadAtPrepare() || before.consulted().contains(setting)) {
        for (String value : valuesOf(setting)) {
          Query query =
              SCRIPTS
                  .get(index)
                  .query()
                  .with(List.of(new Assignment(setting.name(), value, Origin.WHAT_IF)));
          Plan after = query.explain();
          assertNotEquals("bad-setting-value", after.facts().get("error"), value);
          if (!substance(after).equals(substance(before))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static List<String> valuesOf(Setting setting) {
    if (!setting.choices().isEmpty()) {
      return setting.choices();
    }
    if (setting.equals(OperationSettings.DISABLE_OPTIMIZERS)) {
      return List.of("OutHorizontalJoin");
    }
    if (setting instanceof Setting.Text) {
      return List.of(setting.type().equals("yson") ? "{a=1}" : "other");
    }
    return List.of(setting.format(setting.minCode()), setting.format(setting.maxCode()));
  }

  /** All of a plan but its words, which quote the settings. */
  private static List<Object> substance(Plan plan) {
    return List.of(
        plan.facts(),
        plan.parallelSteps(),
        plan.steps().stream()
            .map(step -> List.of(step.spec(), step.work(), step.certainty()))
            .toList());
  }
}

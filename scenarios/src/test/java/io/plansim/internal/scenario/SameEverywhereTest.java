package io.plansim.internal.scenario;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import io.plansim.internal.json.PlanJson;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.text.PlanText;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No result depends on the locale, the time zone or the threads. */
class SameEverywhereTest {
  private static final List<String> EXPECTED = explained(Library.scenarios().stream());

  /** Turkish has its own capital I and a decimal comma; Egyptian Arabic has its own digits. */
  @ParameterizedTest
  @CsvSource({"tr-TR, Pacific/Kiritimati", "ar-EG, America/St_Johns"})
  void inAnotherCountry(String language, String zone) {
    Locale locale = Locale.getDefault();
    TimeZone timeZone = TimeZone.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag(language));
      TimeZone.setDefault(TimeZone.getTimeZone(zone));
      assertIterableEquals(EXPECTED, explained(Library.scenarios().stream()));
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(timeZone);
    }
  }

  @Test
  void onManyThreads() {
    ForkJoinPool pool = new ForkJoinPool(8);
    try {
      assertIterableEquals(
          EXPECTED, pool.submit(() -> explained(Library.scenarios().parallelStream())).join());
      for (Scenario scenario : Library.scenarios()) {
        Simulation shared = Simulation.of(scenario.query());
        List<String> texts =
            pool.submit(
                    () ->
                        IntStream.range(0, 8)
                            .parallel()
                            .mapToObj(
                                turn ->
                                    PlanText.render(
                                        shared
                                            .newProbe()
                                            .explain(
                                                turn % 2 == 0
                                                    ? shared.sized()
                                                    : shared.at(scenario.query().sizes()))))
                            .distinct()
                            .toList())
                .join();
        assertEquals(List.of(PlanText.render(shared.newProbe().explain(shared.sized()))), texts);
      }
    } finally {
      pool.shutdown();
    }
  }

  private static List<String> explained(Stream<Scenario> scenarios) {
    return scenarios
        .map(
            scenario -> {
              Plan plan = scenario.query().explain();
              return PlanText.render(plan) + PlanJson.of(plan);
            })
        .toList();
  }
}

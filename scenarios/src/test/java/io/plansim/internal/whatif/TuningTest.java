package io.plansim.internal.whatif;

import static io.plansim.internal.number.Units.GIB;
import static io.plansim.internal.number.Units.MIB;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.cost.Schedule;
import io.plansim.internal.input.Source;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.whatif.tune.Candidate;
import io.plansim.internal.whatif.tune.Curve;
import io.plansim.internal.whatif.tune.Totals;
import io.plansim.internal.whatif.tune.Tuning;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the search against brute force, on a few joins whose small sides differ. */
class TuningTest {
  private static final String LIMIT = "yt.MapJoinLimit";
  private static final String JOB = "yt.DataSizePerJob";
  private static final Catalog TABLES =
      CatalogReader.read(
          Source.of(
              "c.yaml",
              """
      tables:
        - {name: facts, rows: 2bn, bytes: 200G, columns: [{name: k, type: int64, bytes: 16G}, {name: v, type: string}]}
        - {name: small, rows: 3M, bytes: 100M, columns: [{name: k, type: int64}, {name: w, type: string}]}
        - {name: middle, rows: 9M, bytes: 700M, columns: [{name: k, type: int64}, {name: w, type: string}]}
        - {name: large, rows: 20M, bytes: 1500M, columns: [{name: k, type: int64}, {name: w, type: string}]}
      """));

  private static Map<String, Query> queries() {
    Map<String, Query> queries = new LinkedHashMap<>();
    for (String table : List.of("small", "middle", "large")) {
      queries.put(table, join("", table));
    }
    queries.put("own", join("PRAGMA yt.MapJoinLimit = '0';", "small"));
    return queries;
  }

  private static Query join(String pragma, String table) {
    String sql =
        pragma + "SELECT f.v, d.w FROM facts AS f LEFT JOIN " + table + " AS d ON f.k = d.k;";
    return Query.of(Engines.named("yql"), Source.of(table, sql), TABLES).set(LIMIT, "256M");
  }

  private static Tuning tune(
      Map<String, Query> queries, List<String> vary, long cap, double maxLoss) {
    return Tuning.of(
        queries,
        new Tuning.Request(
            vary,
            OptionalLong.of(cap),
            OptionalDouble.of(maxLoss),
            ClusterProfile.CLUSTER,
            progress -> {}));
  }

  private static Totals cost(Query query, Map<String, String> settings) {
    Query set =
        query.with(
            settings.entrySet().stream()
                .map(one -> new Assignment(one.getKey(), one.getValue(), Origin.FLAG))
                .toList());
    Schedule cost = PlanCost.of(set.explain(), ClusterProfile.CLUSTER).schedule();
    return new Totals(
        cost.slotSeconds(), cost.total().jobs(), cost.total().jobMemoryBytes(), cost.wallSeconds());
  }

  /** The slot time of all the queries, or infinity if one of them breaks a bound. */
  private static double slotSeconds(Map<String, String> settings, long cap, double maxLoss) {
    double sum = 0;
    for (Query query : queries().values()) {
      Totals cost = cost(query, settings);
      boolean allowed =
          cost.jobMemoryBytes() <= cap && cost.lossOn(cost(query, Map.of())) <= maxLoss;
      sum += allowed ? cost.slotSeconds() : Double.POSITIVE_INFINITY;
    }
    return sum;
  }

  @ParameterizedTest
  @CsvSource({"1, 0.5", "3, 0.2", "8, 3"})
  void noPointOfAGridBeatsTheFirstCandidate(long gigabytes, double maxLoss) {
    long cap = gigabytes * GIB;
    Tuning tuning = tune(queries(), List.of(LIMIT + "=128M..8G", JOB + "=256M..4G"), cap, maxLoss);
    double best = Double.POSITIVE_INFINITY;
    for (double limit = 128 * MIB; limit <= 8 * GIB; limit *= 1.37) {
      for (String job : List.of("256M", "512M", "1G", "1536M", "2G", "4G")) {
        best =
            Math.min(
                best,
                slotSeconds(Map.of(LIMIT, Long.toString((long) limit), JOB, job), cap, maxLoss));
      }
    }
    assertTrue(
        tuning.candidates().get(0).totals().slotSeconds() <= best * 1.001,
        tuning.candidates().get(0) + " against " + best);
    for (Candidate candidate : tuning.candidates()) {
      assertEquals(
          slotSeconds(candidate.settings(), cap, maxLoss), candidate.totals().slotSeconds(), 1e-6);
    }
  }

  @Test
  void eachPointOfACurveIsWhatPlanningThereGives() {
    Curve curve = tune(queries(), List.of(LIMIT), 8 * GIB, 1).curves().get(0);
    assertEquals(List.of("own"), curve.setBy());
    assertTrue(curve.points().stream().anyMatch(point -> !point.round()), "it has the exact flips");
    for (Curve.Sample point : curve.points()) {
      assertEquals(
          slotSeconds(
              Map.of(LIMIT, curve.axis().text(point.position())), Long.MAX_VALUE, Double.MAX_VALUE),
          point.totals().slotSeconds(),
          1e-6);
    }
  }

  @Test
  void itNamesWhoGainsAndItsSettingsFileReads() {
    Candidate best = tune(queries(), List.of(LIMIT), 8 * GIB, 1).candidates().get(0);
    List<String> helped = best.helps().stream().map(Candidate.Effect::query).toList();
    assertTrue(helped.contains("middle") && !helped.contains("own"), helped::toString);
    Assignment read =
        Engines.named("yql").readSettings(Source.of("f.sql", best.settingsFile())).get(0);
    assertEquals(best.settings(), Map.of(read.name(), read.value()));
  }

  @Test
  void unaskedItFindsTheSettingsThatMatter() {
    Tuning tuning = tune(queries(), List.of(), 8 * GIB, 0.5);
    assertTrue(tuning.curves().stream().anyMatch(curve -> curve.axis().name().equals(LIMIT)));
    assertTrue(tuning.curves().stream().allMatch(curve -> curve.axis().setting().isSafeToAdvise()));
  }

  @Test
  void aQueryThatNoDefaultBringsUnderTheCapIsNamed() {
    Map<String, Query> queries = queries();
    queries.put("greedy", join("PRAGMA yt.DefaultMemoryLimit = '20G';", "small"));
    queries.put("broken", join("", "absent"));
    Tuning tuning = tune(queries, List.of(LIMIT), 8 * GIB, 1);
    assertEquals(List.of("greedy"), tuning.overCap());
    assertEquals(Set.of("broken"), tuning.skipped().keySet());
    assertFalse(tuning.candidates().isEmpty());
  }
}

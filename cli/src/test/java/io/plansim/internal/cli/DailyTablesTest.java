package io.plansim.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.plansim.internal.scenario.ScenarioReader;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.TableAxis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The days of a log are one table, and no answer depends on which day it is. */
class DailyTablesTest {
  private static final String FLAGS = " --engine yql --catalog @/c.yaml --format json --param day=";

  private Repository repository;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    repository = new Repository(folder).withCopyOf(Path.of("src/test/resources/pipelines/daily"));
  }

  @Test
  void aRangeGrowsAsAWhole() throws IOException {
    JsonNode room = repository.expect(0, "headroom @/q.yaml --growth 5% --format json").json();
    assertEquals(1, room.get("decisions").size());
    assertEquals(24 * 16_000_000L, room.at("/decisions/0/bytes").asLong());
    double factor = room.at("/decisions/0/factor").asDouble();
    assertEquals(1.107, factor, 0.001);
    assertEquals(2.1, room.at("/decisions/0/months").asDouble(), 0.05);
    assertEquals(factor, room.at("/together/0/factor").asDouble(), 1e-4);
    String scaled = "explain @/q.yaml --brief --scale //logs/refunds/1d=";
    repository.expect(0, scaled + factor * 0.9999, ": map");
    repository.expect(0, scaled + factor * 1.0001, ": common");
  }

  @Test
  void aDirectoryIsAnAxisInItsTotalBytes() throws IOException {
    JsonNode sweep =
        repository.expect(0, "sweep @/q.yaml --vary scale://logs/refunds/1d --format json").json();
    assertEquals(61 * 16_000_000L, sweep.get("current").asLong());
    assertEquals(
        1.107, sweep.at("/regions/1/from").asDouble() / sweep.get("current").asDouble(), 0.001);
  }

  @ParameterizedTest
  @CsvSource({"1.1x, 0", "1.2x, 1", "{//logs/refunds/1d: 1.2x}, 1", "{//logs/orders/1d: 10x}, 0"})
  void anExpectationGrowsTheRangeAsAWhole(String headroom, int status) throws IOException {
    repository
        .with("q.yaml", repository.read("q.yaml") + "expect:\n  headroom: " + headroom)
        .expect(status, "check @/q.yaml");
  }

  @Test
  void threeThousandTablesHaveOneAxis() {
    Query query =
        new ScenarioReader()
            .read(Path.of("../scenarios/library/yql/three-thousand-daily-tables.yaml"))
            .query();
    assertEquals(
        List.of("scale://logs/visits/*"),
        TableAxis.eachOf(Simulation.of(query)).stream().map(TableAxis::name).toList());
  }

  @Test
  void aSnapshotOfVersionOnePassesOnAnyDay() {
    repository.expect(0, "check @");
    repository.expect(0, "check @ --param day=2025-12-02");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$t = '//logs/refunds/1d/' || $day; SELECT * FROM RANGE(`//logs/orders/1d`, $day, $day) AS o JOIN $t AS r USING (order_id);",
        "$t = '//logs/refunds/1d/' || $day; SELECT * FROM RANGE(`//logs/orders/1d`, '2025-12-01', $day) AS o JOIN $t AS r USING (order_id);",
        "$t = '//x/' || String::ReplaceAll($day, '-', '/'); INSERT INTO $t SELECT * FROM RANGE(`//logs/refunds/1d`, $day, $day) ORDER BY amount;",
        "$t = '//x/net_' || CAST(CAST($day AS Date) - Interval('P1D') AS String); INSERT INTO $t SELECT * FROM RANGE(`//logs/refunds/1d`, $day, $day);"
      })
  void aSnapshotDoesNotChangeWithTheDate(String sql) throws IOException {
    repository.with("q.sql", "DECLARE $day AS String;" + sql).expect(0, "check @ --update");
    assertFalse(repository.read("q.plan").contains("2025"), repository.read("q.plan"));
    repository.expect(0, "check @ --param day=2025-12-02");
    repository.expect(0, "check @ --param day=2026-01-02");
  }

  @Test
  void aSnapshotNamesATableAsTheScriptDoes() throws IOException {
    repository.expect(0, "check @ --update");
    String written = repository.read("q.plan");
    assertTrue(written.contains("publishing //dwh/net/$day: no-merge"), written);
    Files.delete(repository.root().resolve("q.plan"));
    repository.expect(0, "check @ --update --param day=2025-12-20");
    assertEquals(written, repository.read("q.plan"));
    repository
        .with("q.sql", repository.read("q.sql").replace("WITH TRUNCATE", ""))
        .expect(1, "check @ --set yt.MapJoinLimit=1G", "map became common");
  }

  @Test
  void daysPastTheCatalogAreFilledInAndSaidSo() throws IOException {
    JsonNode whole =
        repository
            .expect(0, "explain @/month.sql" + FLAGS + "2025-12-31 --scale //logs/orders/1d=2")
            .json();
    JsonNode stale =
        repository
            .expect(
                0,
                "explain @/month.sql" + FLAGS + "2026-01-28 --scale //logs/orders/1d=2",
                "past the catalog's last table, 2025-12-31; 28 later tables")
            .json();
    assertEquals("[]", whole.get("warnings").toString());
    assertEquals("common", stale.at("/facts/joins/0").asText());
    assertEquals(whole.at("/cost/readBytes"), stale.at("/cost/readBytes"));
    assertEquals("assumed", stale.at("/certainty/joins").asText());
    repository.expect(
        0, "check @ --param day=2026-01-28", "the catalog lacks days that these read");
  }

  @Test
  void aRangeThatStartsBeforeTheCatalogIsWarnedOf() {
    repository.expect(
        0,
        "explain @/month.sql" + FLAGS + "2025-11-29",
        "starts before the catalog's first table, 2025-11-01");
    assertFalse(
        repository
            .run("explain @/month.sql" + FLAGS + "2025-11-30")
            .out()
            .contains("starts before"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      yql  | SELECT * FROM RANGE(`//logs/orders/1d`, '2025-12-30', '2026-01-28')             | true
      yql  | SELECT * FROM RANGE(`//logs/orders/1d`, '2025-12-30', '2025-12-31')             | false
      yql  | SELECT * FROM RANGE(`//logs/orders/1d`, '2025-12-30')                           | false
      chyt | SELECT * FROM concatYtTablesRange('//logs/orders/1d', '2025-12-30', '2026-01-28') | true
      chyt | SELECT * FROM concatYtTablesRange('//logs/orders/1d', '2025-12-30', '2025-12-31') | false
      """)
  void aWrittenBoundPastTheCatalogIsWarnedOf(String engine, String sql, boolean warns)
      throws IOException {
    Outcome outcome =
        repository
            .with("t.sql", sql)
            .expect(0, "explain @/t.sql --catalog @/c.yaml --engine " + engine);
    assertEquals(warns, outcome.err().contains("runs past"), outcome::err);
  }
}

package io.plansim.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class CostBaselineTest {
  private static final String QUERY =
      "SELECT user, COUNT(*) FROM RANGE(`//logs/orders`, '2025-11-28', '2025-12-01') GROUP BY user;";
  private static final String SMALL_JOBS = "PRAGMA yt.DataSizePerJob = '16M';\n";

  private Repository repository;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    repository =
        new Repository(folder)
            .with("catalog.yaml", Repository.ORDERS)
            .with("plansim.yaml", "engine: yql\ncatalog: catalog.yaml\n")
            .with("q.sql", QUERY);
    repository.expect(0, "check @ --update");
  }

  @Test
  void moreJobsAndMoreMemoryFailWithTheirCause() throws IOException {
    repository.with("q.sql", SMALL_JOBS + "PRAGMA yt.DefaultMemoryLimit = '64G';\n" + QUERY);
    repository.expect(
        1,
        "check @",
        "jobs from",
        "job memory from 512M to 64G",
        "slot time from",
        "yt.DataSizePerJob is 16M (line 1), and was not set");
    repository.expect(0, "check @ --update", "1 updated");
    repository.expect(0, "check @");
  }

  @Test
  void aLongerRangeFails() throws IOException {
    repository
        .with("q.sql", QUERY.replace("11-28", "11-01"))
        .expect(1, "check @", "reads 31 tables of //logs/orders/*, up from 4");
  }

  @Test
  void aDriftInStatisticsTripsNothingAndHidesNothing() throws IOException {
    String stored = repository.read("q.plan");
    repository.expect(0, "check @ --scale 30");
    repository.with("q.sql", "-- a comment\n" + QUERY).expect(0, "check @ --scale 30");
    repository.expect(0, "check @ --scale 1.3 --update");
    assertEquals(stored, repository.read("q.plan"));
    repository.with("q.sql", SMALL_JOBS + QUERY).expect(1, "check @ --scale 0.01", "jobs from");
  }

  @Test
  void theToleranceCanBeWidened() throws IOException {
    repository.with("q.sql", SMALL_JOBS + QUERY).expect(0, "check @ --tolerance none");
    repository
        .with(
            "plansim.yaml",
            repository.read("plansim.yaml") + "tolerance: {jobs: 200x, slotTime: 2900%}")
        .expect(0, "check @");
  }

  @Test
  void withoutABaselineNothingFails() throws IOException {
    repository.with(
        "q.plan",
        repository
            .read("q.plan")
            .replaceFirst("(?s) +cost:.*", "")
            .replace("version: 2", "version: 1"));
    repository.with("q.sql", SMALL_JOBS + QUERY).expect(0, "check @");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aCommentKeepsUsersTextAsText() throws IOException {
    repository
        .with("a|`b`<i>.sql", QUERY)
        .expect(0, "check @ --update --format markdown", "### plansim check: 2 passed");
    repository.expect(
        1,
        "check @ --format markdown --set yt.DataSizePerJob=16M",
        "a|`b`<i>.sql ``** failed",
        "- `the cost grew");
    repository.expect(
        0,
        "diff @ --format markdown --with yt.DataSizePerJob=16M",
        "2 of 2 queries would change",
        "| `` a\\|`b`<i> `` |");
    repository.expect(
        0,
        "diff @/q.sql --format markdown --with yt.DataSizePerJob=16M",
        "No strategy changes.",
        "| jobs |");
  }
}

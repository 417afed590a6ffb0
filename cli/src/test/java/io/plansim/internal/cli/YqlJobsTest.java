package io.plansim.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands say of YQL's heavy keys and non-strict tables. */
class YqlJobsTest {
  private static final String CATALOG =
      """
      tables:
        - name: huge
          rows: 50bn
          bytes: 4T
          columns: [{name: k, type: string, bytes: 1T, distinct: 1bn, topShare: 20%}, {name: v, type: string}]
        - name: users
          rows: 1bn
          bytes: 40G
          columns: [{name: k, type: string, bytes: 20G, distinct: 1bn}, {name: w, type: string}]
        - name: lumpy
          rows: 1bn
          bytes: 16G
          columns: [{name: k, type: int64, distinct: 100M, topShare: 10%}, {name: v, type: int64}]
      """;
  private static final String MONSTER = "SELECT h.v, u.w FROM huge AS h JOIN users AS u USING (k);";

  @TempDir Path folder;
  private String catalog = "";

  @BeforeEach
  void writeCatalog() throws IOException {
    catalog = Files.writeString(folder.resolve("c.yaml"), CATALOG).toString();
  }

  @Test
  void lintFailsOnAMonsterKey() {
    Outcome lint = run(MONSTER, "lint");
    assertEquals(1, lint.status(), lint.err());
    assertTrue(lint.out().contains("[monster-key]"), lint.out());
  }

  @Test
  void adviceAvoidsTheMonsterKey() {
    Outcome advice = run(MONSTER, "advise", "--want", "no-error");
    assertTrue(advice.out().contains("yt.JoinMergeForce"), advice.out());
  }

  @Test
  void adviceRaisesTheBufferOfAJoinThatSpills() {
    String join = "SELECT a.v, b.v FROM lumpy AS a JOIN lumpy AS b USING (k);";
    Outcome advice = run(join, "advise", "--want", "no-spill");
    assertTrue(advice.out().contains("PRAGMA yt.CommonJoinCoreLimit"), advice.out());
  }

  @Test
  void anImportedNonStrictTableHasOtherAndCanBeSwept() {
    catalog = folder.resolve("imported.yaml").toString();
    String attributes =
        """
        {path="//logs/raw"; type=table; row_count=1000000; data_weight=3000000000; chunk_count=3;
         optimize_for=scan; schema=<strict=%false>[{name=id; type=int64; required=%false}]}
        """;
    Outcome imported = Outcome.withInput(attributes, "import", "yt", "-", "-o", catalog);
    assertEquals(0, imported.status(), imported.err());
    String script = "SELECT t._other['x'] FROM `//logs/raw` AS t;";
    assertTrue(run(script, "explain").out().contains("3 jobs"));
    Outcome sweep = run(script, "sweep", "--vary", "scale://logs/raw");
    assertEquals(0, sweep.status(), sweep.err());
  }

  private Outcome run(String script, String command, String... flags) {
    Stream<String> common = Stream.of(command, "-", "--engine", "yql", "--catalog", catalog);
    return Outcome.withInput(
        script, Stream.concat(common, Stream.of(flags)).toArray(String[]::new));
  }
}

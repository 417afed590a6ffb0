package io.plansim.internal.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.check.CheckResult.Status;
import io.plansim.internal.scenario.ScenarioReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

/** On Tajo, which broadcasts a table of at most 5M. */
class CheckerTest {
  private static final String JOIN =
      """
      engine: tajo
      catalog: tables.yaml
      sql: SELECT u.id FROM events e JOIN users u ON e.id = u.id
      """;

  @TempDir Path folder;

  @BeforeEach
  void usersAreSmall() throws IOException {
    usersHave("2M");
  }

  @Test
  void aMissingSnapshotFailsAndIsNotWritten() throws IOException {
    assertProblem("no snapshot", check(JOIN));
    assertFalse(Files.exists(folder.resolve("q.plan")));
  }

  @Test
  void aSnapshotOutlastsASmallDrift() throws IOException {
    assertEquals(Status.UPDATED, update(JOIN).status());
    usersHave("2.2M");
    assertEquals(Status.PASSED, check(JOIN).status());
    assertEquals(Status.PASSED, update(JOIN).status(), "nothing to rewrite");
  }

  @Test
  void aFlipIsReportedWithItsCause() throws IOException {
    update(JOIN);
    usersHave("6M");
    CheckResult result = check(JOIN);
    assertProblem("broadcast became repartition, because ", result);
    assertProblem("users 6M > BROADCAST_NON_CROSS_JOIN_THRESHOLD 5M", result);
  }

  @Test
  void filesSavedOnWindowsPassToo() throws IOException {
    update(JOIN);
    Path snapshot = folder.resolve("q.plan");
    Files.writeString(snapshot, "\uFEFF" + Files.readString(snapshot).replace("\n", "\r\n"));
    assertEquals(
        Status.PASSED,
        check("\uFEFF" + JOIN.replace("\n", "\r\n").replace("engine: tajo", "Engine: Tajo"))
            .status());
  }

  @Test
  void aSnapshotOfALaterReleaseIsRefused() throws IOException {
    Files.writeString(folder.resolve("q.plan"), "version: 3\nplans: []\n");
    assertEquals(Status.UNREADABLE, check(JOIN).status());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "joins: [broadcast]",
        "joins: {never: repartition}",
        "joins: {contains: broadcast}",
        "totalJobs: {atMost: 500, atLeast: 2}",
        "readBytes: {atMost: 2G}",
        "headroom: 2x",
        "headroom: {events: 100}"
      })
  void metExpectationsPass(String expectation) throws IOException {
    assertEquals(List.of(), check(expecting(expectation)).problems());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          joins: [repartition]      | joins is [broadcast], expected [repartition]
          joins: {never: broadcast} | expected no broadcast
          totalJobs: {atMost: 1}    | expected at most 1
          headroom: 3               | does not survive 3x growth: at users
          jions: [broadcast]        | did you mean joins
          joins: {atMost: 3}        | takes no bound
          joins: {nevr: broadcast}  | nevr is no test
          headroom: {usrs: 2}       | did you mean users
          headroom: 0.5             | above 1
          """)
  void unmetOrMistypedExpectationsFail(String expectation, String problem) throws IOException {
    assertProblem(problem, check(expecting(expectation)));
  }

  @Test
  void aMatrixPinsEachCombination() throws IOException {
    String matrix =
        JOIN
            + "matrix: {BROADCAST_NON_CROSS_JOIN_THRESHOLD: [1024, 4096], HASH_JOIN_SIZE_LIMIT:"
            + " [64, 128]}";
    update(matrix);
    assertEquals(
        4,
        Files.readString(folder.resolve("q.plan"))
            .lines()
            .filter(line -> line.contains("- settings:"))
            .count());
    usersHave("3M");
    assertEquals(Status.PASSED, check(matrix).status());
    usersHave("5M");
    List<String> problems = check(matrix).problems();
    assertFalse(problems.isEmpty());
    assertTrue(
        problems.stream()
            .allMatch(text -> text.startsWith("with BROADCAST_NON_CROSS_JOIN_THRESHOLD=4096")),
        problems::toString);
  }

  @Test
  void aRejectedQueryFailsUnlessItIsExpected() throws IOException {
    usersHave("1G");
    String cross =
        JOIN.replace("JOIN users u ON e.id = u.id", "CROSS JOIN users u") + "snapshot: false\n";
    assertProblem("the engine would reject the query", check(cross));
    assertEquals(
        List.of(), check(cross + "expect: {error: {never: unsupported-query}}").problems());
  }

  @Test
  void aMistypedFieldIsNotSkipped() throws IOException {
    assertProblem("did you mean expect", check(JOIN + "expetc: {joins: [repartition]}"));
  }

  @Test
  void aCatalogAmongTheScenariosIsPassedOver() {
    assertEquals(List.of(), checker(false).checkAll(List.of(folder.resolve("tables.yaml"))));
  }

  @Test
  void theJUnitReportKeepsUsersTextAsText() throws Exception {
    String problem = "</failure><b> & \"заказы\"";
    String xml =
        JUnitReport.of(
            List.of(
                new CheckResult(Path.of("a.yaml"), Status.PASSED, List.of(), List.of()),
                new CheckResult(
                    Path.of("b.yaml"), Status.FAILED, List.of(problem + "\u0001"), List.of())));
    Element suite =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)))
            .getDocumentElement();
    assertEquals(
        List.of("2", "1"), List.of(suite.getAttribute("tests"), suite.getAttribute("failures")));
    assertTrue(suite.getElementsByTagName("failure").item(0).getTextContent().startsWith(problem));
  }

  private static String expecting(String expectation) {
    return JOIN + "snapshot: false\nexpect:\n  " + expectation;
  }

  private static void assertProblem(String part, CheckResult result) {
    assertFalse(result.passed());
    assertTrue(String.join("\n", result.problems()).contains(part), result.problems()::toString);
  }

  private void usersHave(String bytes) throws IOException {
    Files.writeString(
        folder.resolve("tables.yaml"),
        """
        tables:
          - {name: events, rows: 1e7, bytes: 1G, columns: [{name: id, type: int64}]}
          - {name: users, rows: 1e4, bytes: %s, columns: [{name: id, type: int64}]}
        """
            .formatted(bytes));
  }

  private CheckResult check(String scenario) throws IOException {
    return checker(false)
        .check(Files.writeString(folder.resolve("q.yaml"), scenario))
        .orElseThrow();
  }

  private CheckResult update(String scenario) throws IOException {
    return checker(true).check(Files.writeString(folder.resolve("q.yaml"), scenario)).orElseThrow();
  }

  private static Checker checker(boolean update) {
    return new Checker(new ScenarioReader()::readIfScenario, update);
  }
}

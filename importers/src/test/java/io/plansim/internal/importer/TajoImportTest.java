package io.plansim.internal.importer;

import static io.plansim.internal.importer.ImportKind.TAJO;
import static io.plansim.internal.importer.Imports.assertRefused;
import static io.plansim.internal.importer.Imports.assertTables;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TajoImportTest {
  private final Imports imports = new Imports();

  private static String described(String rows, String volume) {
    return "table name: sales.t\nnumber of rows: "
        + rows
        + "\nvolume: "
        + volume
        + "\nschema:\nk    INT8\n";
  }

  @Test
  void aSessionWithItsPrompts() {
    assertTables(
        """
        - name: orders
          rows: 1500000
          bytes: 172000000
          format: text
          partitionedBy: [o_orderdate]
          columns:
          - {name: o_orderkey, type: int64}
          - {name: o_custkey, type: int32}
          - {name: o_comment, type: string}
          - {name: o_orderdate, type: date}
        - {name: shops, rows: 40000, bytes: 5200000, format: text, columns: [{name: id, type: int32}, {name: name, type: string}]}
        """,
        imports.of(TAJO, Imports.EXAMPLES.resolve("tajo.txt")).tables());
  }

  @ParameterizedTest(name = "{0} against {1}")
  @CsvSource({
    "5.2 MB, 5242880, true", "5.3 MB, 5242880, false", "'5,2 MB', 5242880, true",
        "5242880 B, 5242880, false",
    "5.2 MB, 5149999, false", "5.2 MB, 5150000, true", "5.2 MB, 5249998, true",
        "5.2 MB, 5249999, false"
  })
  void roundingIsWarnedOfOnlyWhereItMatters(String volume, long threshold, boolean warns) {
    imports.thresholds = Map.of("LIMIT", threshold);
    imports.ofText(TAJO, described("1", volume));
    assertEquals(warns ? List.of("rounded-volume") : List.of(), imports.warningCodes());
  }

  @Test
  void unknownRowsAreGuessedWithAWarning() {
    assertTables(
        "- {name: sales.t, rows: 100, bytes: 800, columns: [{name: k, type: int64}]}",
        imports.ofText(TAJO, described("unknown", "800 B")).tables());
    assertEquals(List.of("assumed-rows"), imports.warningCodes());
  }

  @Test
  void refusals() {
    assertRefused(
        "input.txt:3:9: '-1 B' is not a volume",
        () -> imports.ofText(TAJO, described("1", "-1 B")));
    assertRefused(
        "no 'volume:' line", () -> imports.ofText(TAJO, "table name: t\nschema:\nk\tINT4"));
    assertRefused(
        "was the output cut short?", () -> imports.ofText(TAJO, "table name: t\nvolume: 1 B"));
  }
}

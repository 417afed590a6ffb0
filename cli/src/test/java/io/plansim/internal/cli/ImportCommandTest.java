package io.plansim.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.cli.options.Terminal;
import io.plansim.internal.input.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportCommandTest {
  private static final String SHOPS =
      "table name: shops\nnumber of rows: 7\nvolume: 5.2 MB\nschema:\nid\tINT4\n";
  private static final String CATALOG =
      """
      # Kept.
      tables:
        - {name: other, rows: 1, bytes: 10G}
        - name: shops
          rows: 1
          bytes: 1
          primaryKey: [id]
          columns:
            - {name: id, type: int32}
      """;

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir Path folder;

  private int run(String stdin, String... args) {
    return Main.run(
        new Terminal(
            new ByteArrayInputStream(stdin.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            false,
            false),
        args);
  }

  @Test
  void itPrintsACatalogAndWarnsAtTheEnginesThreshold() {
    assertEquals(0, run(SHOPS, "import", "tajo", "-"), err::toString);
    assertEquals(
        5_200_000,
        CatalogReader.read(Source.of("out.json", out.toString()))
            .find("shops")
            .orElseThrow()
            .bytes());
    assertTrue(err.toString().contains("BROADCAST_NON_CROSS_JOIN_THRESHOLD"), err::toString);
  }

  @Test
  void aThresholdMayBeSet() {
    assertEquals(
        0,
        run(
            SHOPS,
            "import",
            "TAJO",
            "-",
            "--set",
            "BROADCAST_NON_CROSS_JOIN_THRESHOLD=10240",
            "--format",
            "yaml"));
    assertEquals("", err.toString());
    assertTrue(out.toString().startsWith("version: 1\n"), out::toString);
  }

  @Test
  void aRefreshKeepsAllElse() throws IOException {
    Path file = Files.writeString(folder.resolve("c.yaml"), CATALOG);
    assertEquals(0, run(SHOPS, "import", "tajo", "-", "-o", file.toString()), err::toString);
    assertEquals(
        CATALOG.replace("rows: 1\n    bytes: 1\n", "rows: 7\n    bytes: 5200000\n"),
        Files.readString(file));
  }

  @Test
  void aFailedImportLeavesTheFile() throws IOException {
    Path file = Files.writeString(folder.resolve("c.yaml"), CATALOG);
    assertEquals(
        2, run(SHOPS + "table name: broken\n", "import", "tajo", "-", "-o", file.toString()));
    assertEquals(CATALOG, Files.readString(file));
  }

  @Test
  void aFileThatIsNoCatalogIsNotOverwritten() throws IOException {
    Path file = Files.writeString(folder.resolve("q.yaml"), "engine: tajo\n");
    assertEquals(2, run(SHOPS, "import", "tajo", "-", "-o", file.toString()));
    assertEquals("engine: tajo\n", Files.readString(file));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          parqet x                     | did you mean parquet?
          yt - --distinct              | --distinct needs the data
          parquet s3://bucket/day=1/t  | plansim opens no network connection
          csv absent.csv               | absent.csv: no such file
          """)
  void refusals(String arguments, String message) {
    assertEquals(2, run("", ("import " + arguments).split(" ", -1)));
    assertTrue(err.toString().contains(message), err::toString);
  }
}

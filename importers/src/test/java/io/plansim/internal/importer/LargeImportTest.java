package io.plansim.internal.importer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.document.DocumentWriter;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.importer.common.ImportSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an import writes, plansim reads. Neither catalog could be if each table had its columns. */
class LargeImportTest {
  @TempDir Path folder;

  private Catalog writtenAndRead(ImportKind kind, Object... files) {
    List<ImportSource> sources =
        Stream.of(files)
            .map(file -> ImportSource.of(file.toString(), InputStream.nullInputStream()))
            .toList();
    Path catalog = folder.resolve("c.yaml");
    Import.run(kind, new ImportRequest(sources, false, Map.of(), warning -> {}, line -> {}))
        .writeInto(catalog, DocumentWriter.YAML);
    assertTrue(catalog.toFile().length() < 1_000_000);
    return CatalogReader.read(catalog);
  }

  private static String joined(int count, String separator, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }

  @Test
  void sixDirectoriesOfTwoYearsOfWideDailyTables() throws IOException {
    String schema = joined(120, ";", column -> "{name=field_" + column + "; type=string}");
    String listings =
        joined(
            6,
            "\n",
            log ->
                joined(
                        730,
                        ";",
                        day ->
                            "d%s=<row_count=%s; data_weight=9; schema=[%s]>#"
                                .formatted(day, day, schema))
                    .transform(days -> "<path=\"//logs/" + log + "\">{" + days + "}"));
    Catalog catalog =
        writtenAndRead(ImportKind.YT, Files.writeString(folder.resolve("logs.yson"), listings));
    Table last = catalog.find("//logs/5/d729").orElseThrow();
    assertEquals(
        List.of(4380, 729L, 120),
        List.of(catalog.tables().size(), last.rows(), last.columns().size()));
  }

  @Test
  void tenThousandTablesOfFiftyColumns() throws IOException {
    String columns = joined(50, ",", column -> "c" + column + " bigint");
    Path script =
        Files.writeString(
            folder.resolve("schema.sql"),
            "CREATE TABLE t ("
                + columns
                + ");"
                + joined(10_000, "\n", table -> "CREATE TABLE t" + table + " LIKE t;"));
    Path sizes =
        Files.writeString(
            folder.resolve("sizes.csv"),
            "table,rows,bytes\n" + joined(10_000, "\n", table -> "t" + table + "," + table + ",8"));
    Table last = writtenAndRead(ImportKind.DDL, script, sizes).find("t9999").orElseThrow();
    assertEquals(List.of(9999L, 50), List.of(last.rows(), last.columns().size()));
  }

  @Test
  void aCatalogThatCouldNotBeReadIsNotWritten() {
    Table table = Table.builder("t".repeat(1_000_001), 1, 1).build();
    Path file = folder.resolve("c.yaml");
    Imports.assertRefused(
        "could not read the catalog back",
        () -> new Import(ImportKind.DDL, List.of(table)).writeInto(file, DocumentWriter.YAML));
    assertFalse(Files.exists(file));
  }
}

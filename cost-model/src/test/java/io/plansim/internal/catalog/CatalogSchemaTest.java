package io.plansim.internal.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the published JSON Schema against the reader. */
class CatalogSchemaTest {
  private static final Source TEXT = Source.read(Path.of("../schemas/catalog.schema.json"));
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(TEXT.text());

  @Test
  void hasTheReadersFields() {
    Node root = Documents.read(TEXT);
    assertEquals(Set.copyOf(CatalogReader.FIELDS.all()), properties(root));
    Map<String, Node> definitions = root.entries().get("$defs").entries();
    Map.of(
            "byColumn",
            ColumnLists.BY_COLUMN_FIELDS,
            "table",
            TableReader.FIELDS,
            "column",
            ColumnReader.FIELDS,
            "series",
            Series.FIELDS,
            "sortKey",
            TableReader.SORT_KEY_FIELDS,
            "part",
            PartFormat.FIELDS,
            "partColumn",
            PartFormat.COLUMN_FIELDS,
            "skipIndex",
            ClickHouseFormat.INDEX_FIELDS,
            "partition",
            TableReader.PARTITION_FIELDS,
            "projection",
            ClickHouseFormat.PROJECTION_FIELDS)
        .forEach(
            (name, fields) ->
                assertEquals(Set.copyOf(fields.all()), properties(definitions.get(name)), name));
  }

  @Test
  void bothTakeEveryBundledCatalog() throws IOException {
    List<Path> catalogs;
    try (Stream<Path> files = Files.walk(Path.of("../scenarios"))) {
      catalogs =
          Stream.concat(Stream.of(Catalogs.EVERY_FIELD), files.filter(CatalogSchemaTest::isCatalog))
              .toList();
    }
    assertTrue(catalogs.contains(Catalogs.TPCH));
    for (Path file : catalogs) {
      InputFormat format =
          Documents.hasJsonName(file.toString()) ? InputFormat.JSON : InputFormat.YAML;
      assertEquals(List.of(), SCHEMA.validate(Source.read(file).text(), format), file::toString);
      assertEquals(List.of(), CatalogReader.read(file).warnings(), file::toString);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          rows: 25M, bytes: 1.5 GiB                                             | true
          rows: '1,500', bytes: '1e9', x-note: mine                             | true
          rows: 1                                                               | false
          rows: -1, bytes: 1                                                    | false
          rows: 1.5, bytes: 1                                                   | false
          rows: 1GiB, bytes: 1                                                  | false
          rows: 1, bytes: lots                                                  | false
          rows: 1, bytes: 1, layout: wide                                       | false
          rows: 1, bytes: 1, chunk: 1                                           | false
          rows: 1, bytes: 1, columns: [{name: a}]                               | false
          rows: 1, bytes: 1, columns: [{name: a, type: date, topShare: 2}]      | false
          rows: 1, bytes: 1, sortedBy: a, columns: [{name: a, type: date}]      | true
          rows: 1, bytes: 1, parts: [{granules: 1}]                             | false
          """)
  void bothJudgeATableAlike(String fields, boolean valid) {
    String yaml = "tables: [{name: t, " + fields + "}]";
    assertEquals(valid, SCHEMA.validate(yaml, InputFormat.YAML).isEmpty(), "schema");
    assertEquals(valid, readsCleanly(yaml), "reader");
  }

  private static boolean readsCleanly(String yaml) {
    try {
      return Catalogs.of(yaml).warnings().isEmpty();
    } catch (InputException refused) {
      return false;
    }
  }

  private static boolean isCatalog(Path file) {
    return file.getParent().endsWith("catalogs")
        && file.toString().matches(".*\\.(json|yaml)")
        && !file.startsWith("../scenarios/target");
  }

  private static Set<String> properties(Node definition) {
    return definition.entries().get("properties").entries().keySet();
  }
}

package io.plansim.internal.scenario;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.simulate.Engines;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the published JSON Schema against the reader. */
class ScenarioSchemaTest {
  private static final Source TEXT = Source.read(Path.of("../schemas/scenario.schema.json"));
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(TEXT.text());

  @Test
  void itNamesTheReadersFieldsAndEngines() {
    Map<String, Node> fields = Documents.read(TEXT).entries().get("properties").entries();
    assertEquals(Set.copyOf(ScenarioReader.FIELDS.all()), fields.keySet());
    assertEquals(
        Set.copyOf(Engines.names()),
        fields.get("engine").entries().get("enum").items().stream()
            .map(Node::text)
            .collect(Collectors.toSet()));
  }

  @Test
  void theProjectsSchemaNamesItsFields() {
    Node schema = Documents.read(Source.read(Path.of("../schemas/project.schema.json")));
    assertEquals(
        Set.copyOf(ProjectFile.FIELDS.all()),
        schema.entries().get("properties").entries().keySet());
  }

  @Test
  void everyBundledScenarioIsValid() {
    for (Scenario scenario : Library.scenarios()) {
      assertEquals(
          List.of(),
          SCHEMA.validate(Source.read(scenario.file()).text(), InputFormat.YAML),
          scenario.file()::toString);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | version: 1
          false | version: 2
          false | query: q.sql
          false | setting: {}
          true  | scale: {events: 1e3}
          false | scale: -1
          true  | sizes: {e: {rows: 2_000}}
          false | sizes: {e: {row: 2}}
          true  | expect: {totalJobs: {atMost: 5}, headroom: 2x}
          false | expect: {joins: {atmst: 5}}
          true  | matrix: [{settings: {HASH_JOIN_SIZE_LIMIT: 1}, expect: {joins: []}}]
          false | matrix: []
          false | matrix: [{expect: {joins: []}}]
          true  | tolerance: {jobs: 2x, slotTime: none}
          false | tolerance: 0.5
          false | tolerance: {job: 2}
          true  | snapshot: false
          false | snapshot: sometimes
          """)
  void schemaAndReaderAgree(boolean valid, String field) {
    String yaml = "engine: tajo\ncatalog: ../examples/shop.yaml\nsql: SELECT 1\n" + field;
    assertEquals(valid, SCHEMA.validate(yaml, InputFormat.YAML).isEmpty(), "schema");
    assertEquals(valid, isRead(yaml), "reader");
  }

  private static boolean isRead(String yaml) {
    try {
      new ScenarioReader().read(Path.of("q.yaml"), Documents.read(Source.of("q.yaml", yaml)));
      return true;
    } catch (InputException e) {
      return false;
    }
  }
}

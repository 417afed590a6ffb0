package io.plansim.internal.bench.clickhouse;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.input.Source;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A query with its settings, and the facts that the real engine gave for it. */
record RecordedQuery(
    String id, String sql, Map<String, String> settings, Map<String, Object> expect) {
  static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_LONG_FOR_INTS);

  static RecordedQuery of(JsonNode line) {
    Map<String, String> settings = new LinkedHashMap<>();
    line.path("settings")
        .properties()
        .forEach(setting -> settings.put(setting.getKey(), setting.getValue().asText()));
    Map<String, Object> expect = new LinkedHashMap<>();
    line.path("expect")
        .properties()
        .forEach(
            fact -> expect.put(fact.getKey(), JSON.convertValue(fact.getValue(), Object.class)));
    return new RecordedQuery(line.path("id").asText(), line.path("sql").asText(), settings, expect);
  }

  static List<ObjectNode> linesOf(Path file) throws IOException {
    try (MappingIterator<ObjectNode> lines =
        JSON.readerFor(ObjectNode.class).readValues(file.toFile())) {
      return lines.readAll();
    }
  }

  /** Throws {@link InputException} if plansim refuses the query. */
  Plan predict(Catalog catalog) {
    Query query = Query.of(Engines.named("clickhouse"), Source.of(id, sql), catalog);
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      query = query.set(setting.getKey(), setting.getValue());
    }
    return query.explain();
  }
}

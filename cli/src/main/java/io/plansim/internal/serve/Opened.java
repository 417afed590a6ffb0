package io.plansim.internal.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.json.Json;
import io.plansim.internal.simulate.Engines;

/** What the page needs to start: the scenarios on offer, and one scenario's script. */
final class Opened {
  private Opened() {}

  static JsonNode shelf(Shelf shelf) {
    ObjectNode json = Json.object().put("place", shelf.place());
    json.set("scenarios", Json.of(shelf.names()));
    json.set("projects", Json.of(shelf.projects()));
    return json.set("engines", Json.of(Engines.names()));
  }

  static JsonNode of(Question question) {
    Engine engine = question.saved().engine();
    ObjectNode json =
        Json.object().put("engine", engine.name()).put("sql", question.saved().script().text());
    json.put("version", engine.chosenVersion().orElse(""));
    return json.set(
        "versions",
        Json.array(
            engine.versions(),
            version ->
                Json.object().put("value", version).put("label", engine.at(version).version())));
  }
}

package io.plansim.internal.scenario;

import io.plansim.internal.document.Node;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads a map of settings. Nested maps spell dotted names, and a list is joined by commas. */
final class SettingsMap {
  private SettingsMap() {}

  static List<Assignment> read(Node map) {
    List<Assignment> assignments = new ArrayList<>();
    addAll("", map, assignments);
    return assignments;
  }

  static Assignment assignment(String name, Node value) {
    Origin origin = new Origin(Origin.Layer.SCENARIO, value.keyPosition());
    if (value.isNull()) {
      return new Assignment(name, null, origin);
    }
    String text = value.oneOrMore().stream().map(Node::text).collect(Collectors.joining(","));
    return new Assignment(name, text, origin);
  }

  private static void addAll(String prefix, Node map, List<Assignment> assignments) {
    map.entries()
        .forEach(
            (name, value) -> {
              if (value.isMap()) {
                addAll(prefix + name + ".", value, assignments);
              } else {
                assignments.add(assignment(prefix + name, value));
              }
            });
  }
}

package io.plansim.internal.scenario;

import io.plansim.internal.document.Fields;
import io.plansim.internal.document.Node;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.input.Limit;
import io.plansim.internal.scenario.Scenario.Variant;
import io.plansim.internal.settings.Assignment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a {@code matrix}: values by setting, to be combined every way, or a list of rows. */
final class MatrixReader {
  static final Limit ROWS = new Limit("rows in one scenario's matrix", 10_000);

  private static final Fields.Names ROW = Fields.of("a row of a matrix", "settings", "expect");

  private MatrixReader() {}

  static List<Variant> read(Node matrix, Engine engine) {
    List<Variant> rows =
        matrix.isMap()
            ? combinations(matrix)
            : matrix.items().stream().map(row -> row(row, engine)).toList();
    ROWS.check(rows.size(), matrix.position());
    if (rows.isEmpty()) {
      throw matrix.error("it has no rows, so nothing would be checked");
    }
    Set<String> labels = new HashSet<>();
    for (Variant row : rows) {
      if (!labels.add(row.label())) {
        throw matrix.error("it has " + row.label() + " twice");
      }
    }
    return rows;
  }

  private static Variant row(Node row, Engine engine) {
    Fields fields = ScenarioReader.strictFields(row, ROW);
    return new Variant(
        SettingsMap.read(fields.required("settings")),
        fields
            .optional("expect")
            .map(expect -> ExpectationReader.read(expect, engine))
            .orElse(List.of()));
  }

  private static List<Variant> combinations(Node matrix) {
    List<Variant> rows = List.of(Variant.PLAIN);
    for (Map.Entry<String, Node> setting : matrix.entries().entrySet()) {
      List<Node> values = setting.getValue().oneOrMore();
      ROWS.check((long) rows.size() * values.size(), matrix.position());
      List<Variant> wider = new ArrayList<>();
      for (Variant row : rows) {
        for (Node value : values) {
          List<Assignment> settings = new ArrayList<>(row.settings());
          settings.add(SettingsMap.assignment(setting.getKey(), value));
          wider.add(new Variant(settings, List.of()));
        }
      }
      rows = wider;
    }
    return rows;
  }
}

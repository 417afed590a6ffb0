package io.plansim.internal.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.estimate.TableSize;
import io.plansim.internal.json.Json;
import io.plansim.internal.number.Units;
import io.plansim.internal.simulate.Query;
import java.util.List;

/** What the editor needs of a scenario: its script, and the tables that a script may name. */
final class Opened {
  private static final int MOST_TABLES = 300;

  private Opened() {}

  static ObjectNode of(Query query) {
    List<Table> tables = query.sizes().catalog().tables();
    ObjectNode json =
        Json.object().put("engine", query.engine().name()).put("sql", query.script().text());
    json.put("unlisted", Math.max(0, tables.size() - MOST_TABLES));
    return json.set(
        "tables",
        Json.array(
            tables.stream().limit(MOST_TABLES).toList(),
            table -> table(table, query.sizes().table(table))));
  }

  private static ObjectNode table(Table table, TableSize size) {
    return Json.object()
        .put("name", table.qualifiedName())
        .put(
            "size",
            Units.count((double) size.rows(), "row") + " · " + Units.bytes((double) size.bytes()))
        .set(
            "columns",
            Json.of(
                table.columns().stream()
                    .map(column -> column.name() + " " + column.type())
                    .toList()));
  }
}

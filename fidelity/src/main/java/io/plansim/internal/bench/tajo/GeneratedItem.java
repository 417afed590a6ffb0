package io.plansim.internal.bench.tajo;

import io.plansim.internal.bench.tajo.GeneratedSchema.Column;
import java.util.List;

/** A table or derived table in generated SQL. {@code alias} is empty if it has none. */
record GeneratedItem(String sql, String alias, List<Column> columns) {
  String refer(String column) {
    return alias.isEmpty() ? column : alias + "." + column;
  }

  List<String> referAll(String type) {
    return columns.stream()
        .filter(column -> column.type().equals(type))
        .map(column -> refer(column.name()))
        .toList();
  }
}

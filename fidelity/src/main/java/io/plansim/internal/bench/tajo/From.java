package io.plansim.internal.bench.tajo;

import java.util.ArrayList;
import java.util.List;

/** The FROM and WHERE clauses of a query that is being generated. */
final class From {
  final StringBuilder text = new StringBuilder();
  final List<String> where = new ArrayList<>();
  final List<FromItem> items = new ArrayList<>();

  static From of(FromItem item) {
    return new From().add("", item);
  }

  From add(String separator, FromItem item) {
    text.append(separator).append(item.sql());
    items.add(item);
    return this;
  }

  List<String> referAll(String type) {
    return items.stream().flatMap(item -> item.referAll(type).stream()).toList();
  }

  String sql() {
    return "FROM " + text + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where));
  }
}

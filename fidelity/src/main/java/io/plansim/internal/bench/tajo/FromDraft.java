package io.plansim.internal.bench.tajo;

import java.util.ArrayList;
import java.util.List;

/** The FROM and WHERE clauses of a query that is being generated. */
final class FromDraft {
  final StringBuilder text = new StringBuilder();
  final List<String> where = new ArrayList<>();
  final List<GeneratedItem> items = new ArrayList<>();

  static FromDraft of(GeneratedItem item) {
    return new FromDraft().add("", item);
  }

  FromDraft add(String separator, GeneratedItem item) {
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

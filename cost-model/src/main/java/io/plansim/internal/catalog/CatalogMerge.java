package io.plansim.internal.catalog;

import io.plansim.internal.document.DocumentEditor;
import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Fields;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts refreshed tables into a catalog's text, touching only the values that change. */
final class CatalogMerge {
  private CatalogMerge() {}

  static String merge(Source existing, List<Table> refreshed, Set<String> alwaysKnown) {
    Node document = Documents.read(existing);
    Catalog catalog = CatalogReader.read(document);
    List<Node> listed =
        document.fields(CatalogReader.FIELDS, warning -> {}).required("tables").items();
    Map<String, Integer> places = placesOutsideSeries(listed);
    List<@Nullable Object> tables = new ArrayList<>();
    listed.forEach(table -> tables.add(table.toJava()));

    for (Table fresh : refreshed) {
      Optional<Table> old = counterpart(catalog, fresh);
      Table merged = old.map(before -> Refresh.of(before, fresh, alwaysKnown)).orElse(fresh);
      String key = old.orElse(fresh).qualifiedName();
      int place = places.computeIfAbsent(key, absent -> tables.size());
      if (place == tables.size()) {
        tables.add(CatalogWriter.table(merged));
      } else if (place >= listed.size()) {
        tables.set(place, CatalogWriter.table(merged));
      } else {
        tables.set(place, table(listed.get(place), old.orElseThrow(), merged));
      }
    }
    Map<String, @Nullable Object> wanted = document.toJavaMap();
    wanted.put(keyOf("tables", document, CatalogReader.FIELDS), tables);
    return DocumentEditor.edit(document, wanted);
  }

  private static Map<String, Integer> placesOutsideSeries(List<Node> listed) {
    Map<String, Integer> places = new HashMap<>();
    for (int place = 0; place < listed.size(); place++) {
      Fields table = listed.get(place).fields(TableReader.FIELDS, warning -> {});
      if (table.optional("series").isEmpty()) {
        String prefix = table.text("cluster").map(cluster -> cluster + ":").orElse("");
        places.put(prefix + table.required("name").text(), place);
      }
    }
    return places;
  }

  /** Statistics that name no cluster refresh the only table of their name, wherever it is. */
  private static Optional<Table> counterpart(Catalog catalog, Table fresh) {
    List<Table> named =
        catalog.find(fresh.name()).isPresent() ? catalog.meantBy(fresh.name()) : List.of();
    boolean isOnlyOne = named.size() == 1 && fresh.cluster().isEmpty();
    return named.stream()
        .filter(table -> isOnlyOne || table.cluster().equals(fresh.cluster()))
        .findFirst();
  }

  private static Map<String, @Nullable Object> table(Node written, Table old, Table merged) {
    Map<String, Object> before = CatalogWriter.table(old);
    Map<String, Object> after = CatalogWriter.table(merged);
    Map<String, @Nullable Object> table = changed(written, TableReader.FIELDS, before, after);
    String columnsKey = keyOf("columns", written, TableReader.FIELDS);
    Node writtenColumns = written.entries().get(columnsKey);
    if (writtenColumns != null
        && before.get("columns") instanceof List<?> columnsBefore
        && after.get("columns") instanceof List<?> columnsAfter) {
      List<Object> columns = new ArrayList<>(columnsAfter);
      for (int i = 0; i < columns.size(); i++) {
        int index = old.columnIndex(merged.column(i).name());
        if (index >= 0) {
          Node column = writtenColumns.items().get(index);
          Map<?, ?> columnBefore = (Map<?, ?>) columnsBefore.get(index);
          columns.set(
              i, changed(column, ColumnReader.FIELDS, columnBefore, (Map<?, ?>) columns.get(i)));
        }
      }
      table.put(columnsKey, columns);
    }
    return table;
  }

  /** The written map, with only those fields replaced whose meaning differs: 10G may stay 10G. */
  private static Map<String, @Nullable Object> changed(
      Node written, Fields.Names known, Map<?, ?> before, Map<?, ?> after) {
    Map<String, @Nullable Object> result = written.toJavaMap();
    Map<Object, @Nullable Object> differences = new LinkedHashMap<>(after);
    before.keySet().forEach(field -> differences.putIfAbsent(field, null));
    differences.forEach(
        (field, value) -> {
          String key = keyOf(field.toString(), written, known);
          if (value == null) {
            result.remove(key);
          } else if (!value.equals(before.get(field))) {
            result.put(key, value);
          }
        });
    return result;
  }

  /** How a map spells a field, if it has it. */
  private static String keyOf(String field, Node map, Fields.Names known) {
    return map.entries().keySet().stream()
        .filter(key -> field.equals(known.meantBy(key)))
        .findFirst()
        .orElse(field);
  }
}

package io.plansim.internal.bench.tajo;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Generated tables, and the keys on which they can be joined. */
record GeneratedSchema(String name, List<Table> tables, List<Link> links) {
  /** The values of every partition column that is read run from 1 to this. */
  static final int PARTITIONS = 8;

  record Column(String name, String type) {}

  record Table(
      String name, long bytes, int files, List<Column> columns, List<String> partitionedBy) {
    List<Column> columnsOf(String type) {
      return columns.stream().filter(column -> column.type().equals(type)).toList();
    }

    Column column(String name) {
      return columns.stream()
          .filter(column -> column.name().equals(name))
          .findFirst()
          .orElseThrow();
    }

    private Map<String, Object> asCatalogEntry() {
      Map<String, Object> entry = new LinkedHashMap<>();
      entry.put("name", name);
      entry.put("rows", bytes == 0 ? 0 : Math.max(1, bytes / (12L * columns.size())));
      entry.put("bytes", bytes);
      entry.put("chunks", files);
      if (!partitionedBy.isEmpty()) {
        entry.put("partitionedBy", partitionedBy);
        if (files >= PARTITIONS) {
          entry.put(
              "partitions",
              IntStream.rangeClosed(1, PARTITIONS).mapToObj(this::asPartition).toList());
        }
      }
      entry.put("columns", columns);
      return entry;
    }

    private Map<String, Object> asPartition(int value) {
      return new TreeMap<>(
          Map.of(
              "values", List.of(value), "bytes", bytes / PARTITIONS, "chunks", files / PARTITIONS));
    }
  }

  record Link(String from, List<String> fromKeys, String to, List<String> toKeys) {
    Link reversed() {
      return new Link(to, toKeys, from, fromKeys);
    }
  }

  Table table(String name) {
    return tables.stream().filter(table -> table.name().equals(name)).findFirst().orElseThrow();
  }

  /** All but the targets of INSERT. */
  List<Table> sources() {
    return tables.stream().filter(table -> !table.name().startsWith("sink")).toList();
  }

  Map<String, Object> asCatalog() {
    return Map.of("tables", tables.stream().map(Table::asCatalogEntry).toList());
  }
}

package io.plansim.internal.importer.clickhouse;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.Part;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.catalog.TableBuilder;
import io.plansim.internal.document.Node;
import io.plansim.internal.importer.common.ColumnSummary;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One table: its definition, the sizes of its parts and columns, and any measured values. */
final class ExportedTable {
  private final TableBuilder table;
  private final Table shape;
  private final List<Column> columns;
  private final Map<String, Part> parts = new LinkedHashMap<>();
  private long rows;

  ExportedTable(Table shape, Row row) {
    this.shape = shape;
    this.table = shape.toBuilder();
    this.columns = new ArrayList<>(shape.columns());
    long bytes = 0;
    long diskBytes = 0;
    for (Row part : row.list("parts")) {
      // The last mark only closes the part.
      long granules = Math.max(part.count("marks") - 1, Math.min(part.count("rows"), 1));
      parts.put(
          part.required("name").text(),
          new Part(
              part.count("rows"), OptionalLong.of(granules), Optional.empty(), Optional.empty()));
      rows = Saturating.add(rows, part.count("rows"));
      bytes = Saturating.add(bytes, part.count("bytes"));
      diskBytes = Saturating.add(diskBytes, part.count("disk"));
    }
    if (parts.isEmpty()) {
      rows = row.count("rows");
      bytes =
          row.optional("bytes")
              .map(Node::count)
              .orElse(Saturating.multiply(rows, shape.nominalRowBytes()));
    } else {
      table.diskBytes(diskBytes).chunks(parts.size());
      addColumnBytes(row.list("columns"), bytes);
    }
    table.rows(rows).bytes(bytes);
  }

  /** Compact parts report nothing by column, so they are taken to be like the wide ones. */
  private void addColumnBytes(List<Row> reported, long tableBytes) {
    double total = reported.stream().mapToDouble(column -> (double) column.count("bytes")).sum();
    for (Row column : reported) {
      int index = shape.columnIndex(column.required("name").text());
      if (index >= 0 && total > 0) {
        long bytes = Math.round((double) column.count("bytes") * ((double) tableBytes / total));
        columns.set(index, columns.get(index).toBuilder().bytes(bytes).build());
      }
    }
  }

  void addStatistics(Row row) {
    if (row.optional("_part").isPresent()) {
      addPartBounds(row);
    } else {
      columns.replaceAll(column -> measured(column, row));
    }
  }

  private void addPartBounds(Row row) {
    Node name = row.required("_part");
    Part part = parts.get(name.text());
    if (part == null) {
      throw name.error(
          "'"
              + shape.name()
              + "' had no part "
              + name.text()
              + " when it was described; it may have merged since, so run both queries again");
    }
    if (!shape.sortedBy().isEmpty()) {
      Column key = shape.column(shape.columnIndex(shape.sortColumns().get(0)));
      Column bounded =
          bounded(Column.of(key.name(), key.type()), row.text("min"), row.text("max")).build();
      parts.put(name.text(), new Part(part.rows(), part.granules(), bounded.min(), bounded.max()));
    }
  }

  private Column measured(Column column, Row row) {
    String of = "(" + column.name() + ")";
    Column.Builder measured = bounded(column, row.text("min" + of), row.text("max" + of));
    row.optional("uniqExact" + of)
        .or(() -> row.optional("uniq" + of))
        .ifPresent(distinct -> measured.distinct(Math.min(distinct.count(), rows)));
    return measured.build();
  }

  private Column.Builder bounded(Column column, @Nullable String min, @Nullable String max) {
    ColumnSummary summary = new ColumnSummary(column.type());
    summary.add(rows, null, min, max);
    return summary.addTo(column.toBuilder());
  }

  Table table() {
    return table.columns(columns).parts(List.copyOf(parts.values())).build();
  }
}

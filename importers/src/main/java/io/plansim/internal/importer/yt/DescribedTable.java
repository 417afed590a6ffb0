package io.plansim.internal.importer.yt;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.Layout;
import io.plansim.internal.catalog.SortKey;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.catalog.TableBuilder;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.input.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One table, from its attributes and perhaps its columnar statistics. */
final class DescribedTable {
  private final List<String> ytTypes;
  private final ImportRequest request;
  private Table table;

  private DescribedTable(Table table, List<String> ytTypes, ImportRequest request) {
    this.table = table;
    this.ytTypes = ytTypes;
    this.request = request;
  }

  /** {@code cluster} is empty if it is not known. */
  static DescribedTable of(
      String cluster,
      String path,
      Yson attributes,
      Function<Yson, YtSchema> schemas,
      ImportRequest request) {
    boolean dynamic = attributes.flag("dynamic");
    long rows =
        attributes
            .count(dynamic ? "chunk_row_count" : "row_count")
            .or(() -> attributes.count(dynamic ? "row_count" : "chunk_row_count"))
            .orElseThrow(
                () -> missing(path, dynamic ? "chunk_row_count" : "row_count", attributes));
    Optional<Long> weight = attributes.count("data_weight");
    Optional<Long> uncompressed = attributes.count("uncompressed_data_size");
    long bytes =
        weight
            .filter(value -> value > 0)
            .or(() -> uncompressed)
            .or(() -> weight)
            .orElseThrow(() -> missing(path, "data_weight", attributes));
    if (attributes.get("schema").isEmpty()) {
      throw missing(path, "schema", attributes);
    }
    YtSchema schema = schemas.apply(attributes);
    if (schema.columns().isEmpty()) {
      request.warn(
          "no-schema",
          path + " has no schema; add the columns that your queries read",
          attributes.position());
    }
    List<SortKey> sortedBy = sortKeys(attributes, schema);
    TableBuilder table =
        Table.builder(path, rows, bytes)
            .compactColumns(schema.columns())
            .layout(
                attributes.text("optimize_for").filter("scan"::equals).isPresent()
                    ? Layout.COLUMNAR
                    : Layout.ROW)
            .dynamic(dynamic)
            .strict(schema.isStrict())
            .sortedBy(sortedBy)
            .uniqueKeys(!sortedBy.isEmpty() && schema.hasUniqueKeys());
    if (!cluster.isEmpty()) {
      table.cluster(cluster);
    }
    uncompressed.ifPresent(table::uncompressedBytes);
    attributes.count("compressed_data_size").ifPresent(table::diskBytes);
    attributes.count("chunk_count").ifPresent(table::chunks);
    attributes
        .text("erasure_codec")
        .filter(codec -> !codec.equals("none"))
        .ifPresent(table::erasure);
    return new DescribedTable(table.build(), schema.ytTypes(), request);
  }

  String name() {
    return table.name();
  }

  Table table() {
    return table;
  }

  void addStatistics(Yson statistics) {
    ColumnarStatistics byColumn = new ColumnarStatistics(statistics, table.rows());
    List<Column> columns = new ArrayList<>(table.columns());
    for (String name : byColumn.columnNames()) {
      int index = table.columnIndex(name);
      if (index < 0) {
        throw new InputException(
            statistics.position(),
            "these statistics have the column '"
                + name
                + "', which "
                + table.name()
                + " lacks; put them right after their table's attributes, or import"
                + " //its/path=FILE");
      }
      columns.set(index, byColumn.addTo(columns.get(index), ytTypes.get(index)));
    }
    table = table.toBuilder().compactColumns(columns).build();
    if (byColumn.isPartial()) {
      table =
          table.toBuilder().notModelled(List.of("old chunks without columnar statistics")).build();
      request.warn(
          "partial-statistics",
          "old chunks of "
              + table.name()
              + " have no columnar statistics, so its columns' bytes are too low",
          statistics.position());
    }
  }

  private static List<SortKey> sortKeys(Yson attributes, YtSchema schema) {
    List<SortKey> keys = new ArrayList<>(schema.sortedBy());
    if (keys.isEmpty() && !schema.columns().isEmpty()) {
      String listed =
          attributes.get("sorted_by").isPresent() || !attributes.flag("sorted")
              ? "sorted_by"
              : "key_columns";
      attributes.list(listed).forEach(key -> keys.add(SortKey.ascending(key.scalar(listed))));
    }
    return keys;
  }

  private static InputException missing(String path, String attribute, Yson attributes) {
    return new InputException(
        attributes.position(),
        "the attributes of "
            + path
            + " have no "
            + attribute
            + "; ask yt for --attribute "
            + attribute);
  }
}

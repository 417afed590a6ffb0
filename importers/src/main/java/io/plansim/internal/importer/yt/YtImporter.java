package io.plansim.internal.importer.yt;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.importer.common.ImportSource;
import io.plansim.internal.input.InputException;
import io.plansim.internal.number.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the tables and columnar statistics in what {@code yt get} and {@code yt list} print. */
public final class YtImporter {
  private static final List<String> TABLE_SIGNS =
      List.of("row_count", "chunk_row_count", "data_weight", "schema");

  private final ImportRequest request;
  private final List<YtTable> tables = new ArrayList<>();

  private YtImporter(ImportRequest request) {
    this.request = request;
  }

  public static List<Table> read(ImportRequest request) {
    YtImporter importer = new YtImporter(request);
    for (ImportSource source : request.sources()) {
      for (Yson value : YsonReader.readAll(source.text().get())) {
        importer.add(value, source);
      }
    }
    return importer.tables.stream().map(YtTable::table).toList();
  }

  private void add(Yson value, ImportSource source) {
    List<Yson> items = value.items() == null ? List.of(value) : value.items();
    if (!items.isEmpty()
        && items.stream().allMatch(item -> item.get(ColumnarStatistics.WEIGHTS).isPresent())) {
      addStatistics(items, source);
      return;
    }
    // In a directory's listing a child may be called "schema", but its value is then no scalar.
    boolean isAttributeMap =
        Stream.of("row_count", "chunk_row_count", "data_weight", "type")
            .anyMatch(key -> value.get(key).map(Yson::text).isPresent());
    Yson attributes = isAttributeMap ? value : value.attributeMap();
    Optional<String> path = source.name().or(() -> attributes.text("path"));
    if (isTable(attributes)) {
      if (path.isEmpty()) {
        warnOfName(source.tableName(), value);
      }
      tables.add(YtTable.of(path.orElse(source.tableName()), attributes, request));
    } else if (!isAttributeMap) {
      addChildren(value, path.orElse(""));
    }
  }

  private void addChildren(Yson directory, String path) {
    if (directory.attributeMap().flag("incomplete")) {
      request.warn(
          "incomplete-listing",
          "yt cut this listing short; raise its --max-size",
          directory.position());
    }
    if (directory.entries() != null) {
      directory.entries().forEach((name, child) -> addChild(path, name, child));
    }
    if (directory.items() != null) {
      directory.items().forEach(child -> addChild(path, Objects.toString(child.text(), ""), child));
    }
  }

  private void addChild(String directory, String name, Yson child) {
    Yson attributes = child.attributeMap();
    String joined =
        directory.isEmpty() || name.startsWith("//")
            ? name
            : directory + (directory.endsWith("/") ? "" : "/") + name;
    String path = attributes.text("path").orElse(joined);
    if (isTable(attributes)) {
      if (!path.startsWith("//") && tables.isEmpty()) {
        warnOfName(path, child);
      }
      tables.add(YtTable.of(path, attributes, request));
    } else if (child.attributeMap().text("type").filter("map_node"::equals).isPresent()
        && child.entries() == null) {
      request.warn(
          "incomplete-listing",
          "the listing does not go into " + path + "; import it separately",
          child.position());
    } else {
      addChildren(child, path);
    }
  }

  private static boolean isTable(Yson attributes) {
    return attributes
        .text("type")
        .map(type -> type.equals("table") || type.equals("replicated_table"))
        .orElseGet(() -> TABLE_SIGNS.stream().anyMatch(key -> attributes.get(key).isPresent()));
  }

  /** Statistics name no table: they are the named one's, else those of the tables just before. */
  private void addStatistics(List<Yson> statistics, ImportSource source) {
    List<YtTable> owners =
        tables.stream()
            .filter(table -> source.name().map(table.name()::equals).orElse(true))
            .toList();
    if (owners.size() < statistics.size()) {
      throw new InputException(
          statistics.get(0).position(),
          "these are the columnar statistics of "
              + Units.count(statistics.size(), "table")
              + ", but the attributes of "
              + owners.size()
              + " come before them; give the output of 'yt get' first");
    }
    for (int i = 0; i < statistics.size(); i++) {
      owners.get(owners.size() - statistics.size() + i).addStatistics(statistics.get(i));
    }
  }

  private void warnOfName(String name, Yson place) {
    request.warn(
        "unknown-path",
        "the output has no path, so the table is called '"
            + name
            + "'; ask yt for --attribute path, or import //its/path=FILE",
        place.position());
  }
}

package io.plansim.internal.catalog;

import io.plansim.internal.document.Fields;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.Warning;
import java.time.ZoneId;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads and writes the keys, indexes and projections of a ClickHouse table. */
final class ClickHouseFormat {
  static final Fields.Names INDEX_FIELDS =
      Fields.of("a skip index", "name", "type", "keys", "granularity", "blockShare");
  static final Fields.Names PROJECTION_FIELDS =
      Fields.of("a projection", "name", "sortedBy", "columns", "groupBy", "aggregates");

  /** A name that is no column's is an expression if it has a call, an operator or a subcolumn. */
  private static final Pattern EXPRESSION = Pattern.compile("[(\\[+*/%<>=.]|\\s-\\s|^-|::");

  private final Table table;
  private final Consumer<Warning> warnings;

  /** {@code table} needs only its columns. */
  ClickHouseFormat(Table table, Consumer<Warning> warnings) {
    this.table = table;
    this.warnings = warnings;
  }

  /** A column's name as the table spells it, or an expression as it is written. */
  String key(Node node, String text) {
    return table.columnIndexIgnoreCase(text) < 0 && EXPRESSION.matcher(text).find()
        ? text
        : TableReader.columnName(table, node, text);
  }

  private List<String> keys(Fields fields, String field) {
    return fields.list(field).stream().map(node -> key(node, node.text())).toList();
  }

  ClickHouseTable read(Fields fields, List<SortKey> sortKey) {
    boolean hasExpression = sortKey.stream().anyMatch(key -> table.columnIndex(key.column()) < 0);
    return new ClickHouseTable(
        hasExpression ? sortKey : List.of(),
        fields.count("indexedKeys"),
        keys(fields, "partitionKey"),
        fields.optional("sampleKey").map(node -> key(node, node.text())),
        positive(fields, "granuleRows"),
        fields.bytes("granuleBytes"),
        fields.list("skipIndexes").stream().map(this::skipIndex).toList(),
        fields.bool("columnStatistics"),
        fields.bool("deletedRows").orElse(false),
        ColumnReader.bound(fields, "measuredAt", ColumnType.TIMESTAMP),
        fields
            .optional("timeZone")
            .map(
                zone ->
                    ClickHouseColumn.zoneNamed(zone.text())
                        .orElseThrow(
                            () ->
                                zone.error(
                                    "'"
                                        + zone.text()
                                        + "' is no time zone; write it as Europe/Berlin"))),
        fields.text("view"),
        fields.text("target"),
        fields.text("dictionaryLayout"));
  }

  private static OptionalLong positive(Fields fields, String field) {
    if (fields.count(field).orElse(1) == 0) {
      throw fields.required(field).error("must be at least 1");
    }
    return fields.count(field);
  }

  private SkipIndex skipIndex(Node node) {
    Fields index = node.fields(INDEX_FIELDS, warnings);
    List<String> keys =
        index.required("keys").oneOrMore().stream().map(key -> key(key, key.text())).toList();
    return new SkipIndex(
        ColumnReader.name(index),
        index.required("type").text(),
        keys,
        positive(index, "granularity").orElse(1),
        index.share("blockShare"));
  }

  Projection projection(Node node) {
    Fields projection = node.fields(PROJECTION_FIELDS, warnings);
    return new Projection(
        ColumnReader.name(projection),
        keys(projection, "sortedBy"),
        projection.list("columns").stream()
            .map(
                name ->
                    name.text().equals(Projection.PART_OFFSET)
                        ? name.text()
                        : key(name, name.text()))
            .toList(),
        keys(projection, "groupBy"),
        projection.list("aggregates").stream().map(Node::text).toList());
  }

  static void write(ClickHouseTable table, Entry entry) {
    entry
        .stated("indexedKeys", table.indexedKeys())
        .list("partitionKey", table.partitionKey(), key -> key)
        .stated("sampleKey", table.sampleKey())
        .stated("granuleRows", table.granuleRows())
        .stated("granuleBytes", table.granuleBytes())
        .stated("columnStatistics", table.columnStatistics())
        .flag("deletedRows", table.deletedRows())
        .stated("measuredAt", table.measuredAt().map(Bound::text))
        .stated("timeZone", table.timeZone().map(ZoneId::getId))
        .stated("view", table.view())
        .stated("target", table.target())
        .stated("dictionaryLayout", table.dictionaryLayout())
        .list("skipIndexes", table.skipIndexes(), ClickHouseFormat::write);
  }

  private static Object write(SkipIndex index) {
    return new Entry()
        .put("name", index.name())
        .put("type", index.type())
        .put("keys", index.keys())
        .put("granularity", index.granularity())
        .stated("blockShare", index.blockShare())
        .fields();
  }

  static Object write(Projection projection) {
    return new Entry()
        .put("name", projection.name())
        .list(
            projection.groupBy().isEmpty() ? "sortedBy" : "groupBy",
            projection.sortedBy(),
            key -> key)
        .list("columns", projection.columns(), name -> name)
        .list("aggregates", projection.aggregates(), call -> call)
        .fields();
  }
}

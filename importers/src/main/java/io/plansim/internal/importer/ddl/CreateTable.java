package io.plansim.internal.importer.ddl;

import io.plansim.internal.catalog.ClickHouseColumn;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.catalog.TableBuilder;
import io.plansim.internal.importer.common.ForeignTypes;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What one CREATE TABLE says of columns, keys, partitions and storage. */
final class CreateTable {
  private static final String[] AFTER_A_TYPE = {
    "NOT", "NULL", "DEFAULT", "PRIMARY", "UNIQUE", "REFERENCES", "CHECK", "CONSTRAINT", "COLLATE",
        "COMMENT",
    "GENERATED", "AS", "AUTO_INCREMENT", "CODEC", "TTL", "MATERIALIZED", "ALIAS", "EPHEMERAL",
        "STATISTICS", "SETTINGS"
  };

  private static final Pattern NULLABLE_TYPE =
      Pattern.compile("(?is)(LowCardinality\\s*+\\(\\s*+)?Nullable\\b.*");
  private static final Pattern MYSQL_ENGINE = Pattern.compile("(?i)InnoDB|MyISAM|Aria|RocksDB");

  private final String name;
  private final Spelling spelling;
  private final ImportRequest request;
  private final Phrase options;
  private final Optional<Phrase> clickHouseEngine;
  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final List<Phrase> indexesAndProjections = new ArrayList<>();
  private final List<Piece> primaryKey = new ArrayList<>();

  /** {@code definition} starts with the list of columns. */
  CreateTable(String name, Phrase definition, Spelling spelling, ImportRequest request) {
    this.name = name;
    this.spelling = spelling;
    this.request = request;
    this.options = definition.from(1);
    this.clickHouseEngine =
        options
            .after("ENGINE")
            .map(engine -> engine.without("="))
            .filter(
                engine ->
                    !engine.isEmpty() && !MYSQL_ENGINE.matcher(engine.get(0).value()).matches());
    definition.list().forEach(this::addElement);
  }

  /** A column, a constraint, an index or a projection. */
  void addElement(Phrase written) {
    Phrase element = written.startsWith("CONSTRAINT") ? written.from(2) : written;
    if (element.startsWith("PRIMARY", "KEY")) {
      element.pieces().stream()
          .filter(Piece::isGroup)
          .limit(1)
          .forEach(
              group ->
                  new Phrase(group.inner()).items().forEach(key -> primaryKey.add(key.get(0))));
    } else if (clickHouseEngine.isPresent()
        && element.size() > 2
        && (element.startsWith("PROJECTION")
            || (element.startsWith("INDEX") && element.after("TYPE").isPresent()))) {
      indexesAndProjections.add(element);
    } else if (!written.isEmpty() && !isConstraintOrIndex(written)) {
      addColumn(written);
    }
  }

  /** A column may be called key or index; a type follows it then, where an index has a name. */
  private static boolean isConstraintOrIndex(Phrase element) {
    if (element.get(0).is("KEY", "INDEX")) {
      return element.size() < 2
          || ForeignTypes.find(element.get(1).value()).isEmpty()
          || element.after("TYPE").isPresent()
          || (element.from(2).startsWithGroup()
              && element.get(2).inner().stream()
                  .anyMatch(piece -> piece.kind() == Piece.Kind.QUOTED_NAME));
    }
    return element
        .get(0)
        .is("CONSTRAINT", "UNIQUE", "FOREIGN", "CHECK", "FULLTEXT", "SPATIAL", "EXCLUDE", "LIKE");
  }

  private void addColumn(Phrase definition) {
    if (!definition.get(0).isName()) {
      throw new InputException(definition.position(), "expected a column's name");
    }
    String column = spelling.of(definition.get(0));
    Phrase type = definition.from(1).until(AFTER_A_TYPE);
    Phrase rest = definition.from(1 + type.size());
    String typeName = type.isEmpty() ? "" : type.position().text();
    boolean isKey = rest.after("PRIMARY", "KEY").isPresent();
    boolean nullable =
        clickHouseEngine.isPresent()
            ? NULLABLE_TYPE.matcher(typeName).matches() || rest.startsWith("NULL")
            : rest.after("NOT", "NULL").isEmpty();
    Column typed =
        Column.builder(column, ForeignTypes.of(typeName, column, definition.position(), request))
            .nullable(nullable)
            .clickHouse(
                clickHouseEngine.isPresent()
                    ? ClickHouseStorage.column(typeName, rest)
                    : ClickHouseColumn.NONE)
            .build();
    if (columns.put(column, typed) != null) {
      throw new InputException(
          definition.position(), "the column '" + column + "' is listed twice");
    }
    if (isKey) {
      primaryKey.add(definition.get(0));
    }
  }

  Table table() {
    TableBuilder table = Table.builder(name, 0, 0);
    if (clickHouseEngine.isPresent()) {
      List<String> leftOut =
          new ClickHouseStorage(options, clickHouseEngine.get(), columns.values(), this::column)
              .addTo(table, indexesAndProjections, primaryKey);
      leftOut.forEach(
          feature ->
              request.warn(
                  "not-modelled",
                  "'" + name + "' is planned without " + feature,
                  options.position()));
      table.notModelled(leftOut);
    } else {
      List<String> key = primaryKey.stream().map(this::column).toList();
      key.forEach(
          column ->
              columns.computeIfPresent(
                  column, (same, old) -> old.toBuilder().nullable(false).build()));
      table.primaryKey(key).partitionedBy(partitionColumns());
      options
          .after("USING")
          .or(() -> options.after("STORED", "AS"))
          .filter(format -> !format.isEmpty())
          .ifPresent(format -> table.format(format.get(0).value().toLowerCase(Locale.ROOT)));
    }
    return table.columns(List.copyOf(columns.values())).build();
  }

  /** Tajo and Hive give these their types here, and Spark among the other columns. */
  private List<String> partitionColumns() {
    List<String> names = new ArrayList<>();
    Optional<Phrase> clause =
        options
            .after("PARTITION", "BY", "COLUMN")
            .or(() -> options.after("PARTITIONED", "BY"))
            .filter(Phrase::startsWithGroup);
    for (Phrase item : clause.map(Phrase::list).orElse(List.of())) {
      if (item.from(1).startsWithGroup()) {
        request.warn("not-modelled", "partitions by an expression are left out", item.position());
        return List.of();
      }
      if (item.size() > 1) {
        addColumn(item);
      }
      names.add(column(item.get(0)));
    }
    return names;
  }

  private String column(Piece written) {
    String column = spelling.of(written);
    return columns.containsKey(column)
        ? column
        : columns.keySet().stream()
            .filter(column::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        written.position(),
                        "'"
                            + name
                            + "' has no column '"
                            + column
                            + "'"
                            + Nearest.hint(column, columns.keySet())));
  }
}

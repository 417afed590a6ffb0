package io.plansim.internal.engine.chyt.input;

import static io.plansim.internal.engine.chyt.settings.ChytSettings.EMPTY_INTERSECTION;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.MISSING_COLUMN;
import static io.plansim.internal.engine.chyt.settings.ChytSettings.TYPE_MISMATCH;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.SortKey;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.Rejection;
import io.plansim.internal.engine.chyt.input.YtTable.Part;
import io.plansim.internal.engine.chyt.settings.ChytSettings.MissingColumn;
import io.plansim.internal.engine.chyt.settings.ChytSettings.TypeMismatch;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The schema that several tables are read with ({@code InferCommonTableSchema}). */
final class Concatenation {
  private final List<Table> tables;
  private final Settings settings;
  private final Position at;
  private final List<String> remarks = new ArrayList<>();

  private Concatenation(List<Table> tables, Settings settings, Position at) {
    this.tables = tables;
    this.settings = settings;
    this.at = at;
  }

  static YtTable of(List<Part> parts, Settings settings, Position at) {
    List<Table> tables = parts.stream().map(Part::table).toList();
    if (tables.size() == 1) {
      return YtTable.of(parts.get(0));
    }
    Concatenation concatenation = new Concatenation(tables, settings, at);
    Table schema = concatenation.schema();
    return YtTable.of(schema, parts, concatenation.remarks);
  }

  private Table schema() {
    Map<String, List<Table>> holders = new LinkedHashMap<>();
    for (Table table : tables) {
      for (Column column : table.columns()) {
        holders.computeIfAbsent(column.name(), name -> new ArrayList<>()).add(table);
      }
    }
    List<Column> columns = new ArrayList<>();
    boolean anyInAll = false;
    for (Map.Entry<String, List<Table>> entry : holders.entrySet()) {
      Optional<Column> column = resolve(entry.getKey(), entry.getValue());
      column.ifPresent(columns::add);
      anyInAll |= column.isPresent() && entry.getValue().size() == tables.size();
    }
    if (!anyInAll && !settings.get(EMPTY_INTERSECTION)) {
      String message =
          "No column is read from all the tables. Set " + EMPTY_INTERSECTION + " to 1.";
      throw new Rejection("no-common-columns", message, at);
    }
    if (columns.isEmpty()) {
      throw new Rejection("no-columns", "Every column is dropped, and CHYT needs a schema.", at);
    }
    return Table.builder(
            name(),
            tables.stream().mapToLong(Table::rows).reduce(0, Saturating::add),
            tables.stream().mapToLong(Table::bytes).reduce(0, Saturating::add))
        .columns(columns)
        .sortedBy(commonOrder(columns))
        .build();
  }

  /** Without a count or bounds, so that a snapshot outlives tomorrow's table. */
  private String name() {
    String first = tables.get(0).name();
    String directory = first.substring(0, first.lastIndexOf('/') + 1);
    boolean together = tables.stream().allMatch(table -> table.name().startsWith(directory));
    return together && !directory.isEmpty() ? directory + "*" : first + " and others";
  }

  /** Empty if the column is dropped. */
  private Optional<Column> resolve(String name, List<Table> holders) {
    boolean missing = holders.size() < tables.size();
    boolean kept = !missing || keepsMissing(name, holders.get(0));
    Table widest = holders.get(0);
    for (Table holder : holders) {
      widest = widens(typeIn(widest, name), typeIn(holder, name)) ? holder : widest;
    }
    ColumnType type = typeIn(widest, name);
    for (Table holder : holders) {
      if (!widens(typeIn(holder, name), type)) {
        kept &= keepsMismatched(name, holder, widest);
        type = ColumnType.ANY;
      }
    }
    boolean nullable =
        missing
            || holders.stream().anyMatch(table -> table.column(table.columnIndex(name)).nullable());
    return kept
        ? Optional.of(Column.builder(name, type).nullable(nullable).build())
        : Optional.empty();
  }

  private boolean keepsMissing(String name, Table holder) {
    Table lacking = tables.stream().filter(t -> t.columnIndex(name) < 0).findFirst().orElseThrow();
    MissingColumn mode = settings.get(MISSING_COLUMN);
    if (mode == MissingColumn.THROW) {
      String message =
          "%s has the column %s, but %s does not. Set %s to 'drop' or 'read_as_null'."
              .formatted(holder.name(), name, lacking.name(), MISSING_COLUMN);
      throw new Rejection("missing-column", message, at);
    }
    String fate = mode == MissingColumn.DROP ? " is dropped" : " reads as NULL";
    remarks.add(name + fate + ", as " + lacking.name() + " lacks it");
    return mode != MissingColumn.DROP;
  }

  private boolean keepsMismatched(String name, Table one, Table other) {
    String types =
        "%s in %s but %s in %s"
            .formatted(typeIn(other, name), other.name(), typeIn(one, name), one.name());
    TypeMismatch mode = settings.get(TYPE_MISMATCH);
    if (mode == TypeMismatch.THROW) {
      String message =
          "The column %s is %s. Set %s to 'drop' or 'read_as_any'."
              .formatted(name, types, TYPE_MISMATCH);
      throw new Rejection("type-mismatch", message, at);
    }
    String fate = mode == TypeMismatch.DROP ? " is dropped" : " reads as YSON";
    remarks.add(name + fate + ", as it is " + types);
    return mode != TypeMismatch.DROP;
  }

  private static ColumnType typeIn(Table table, String column) {
    return table.column(table.columnIndex(column)).type();
  }

  /** Whether YTsaurus can read every value of one type as the other. */
  private static boolean widens(ColumnType narrow, ColumnType wide) {
    if (narrow.equals(wide) || wide.equals(ColumnType.ANY)) {
      return true;
    }
    if (narrow.kind() != wide.kind()) {
      return (narrow.equals(ColumnType.INT32) && wide.equals(ColumnType.INT64))
          || (narrow.equals(ColumnType.FLOAT) && wide.equals(ColumnType.DOUBLE));
    }
    List<ColumnType.Member> from = narrow.members();
    List<ColumnType.Member> to = wide.members();
    return narrow.isContainer()
        && from.size() == to.size()
        && IntStream.range(0, from.size())
            .allMatch(
                i ->
                    from.get(i).name().equals(to.get(i).name())
                        && widens(from.get(i).type(), to.get(i).type()));
  }

  private List<SortKey> commonOrder(List<Column> columns) {
    List<SortKey> common = new ArrayList<>();
    for (SortKey key : tables.get(0).sortedBy()) {
      int place = common.size();
      boolean everywhere =
          tables.stream()
              .map(Table::sortedBy)
              .allMatch(order -> order.size() > place && order.get(place).equals(key));
      if (!everywhere || columns.stream().noneMatch(c -> c.name().equals(key.column()))) {
        break;
      }
      common.add(key);
    }
    return common;
  }
}

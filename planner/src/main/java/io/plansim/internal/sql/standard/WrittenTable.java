package io.plansim.internal.sql.standard;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.catalog.TableBuilder;
import io.plansim.internal.estimate.ColumnEstimate;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Insert;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.analysis.TrueSizes;
import io.plansim.internal.number.Saturating;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or file that a statement writes and a later one may read. Its statistics are estimated.
 *
 * @param table as it is at the catalog's sizes
 */
public record WrittenTable(Table table, LogicalNode query, TrueSizes estimates, long earlierBytes) {
  /** {@code before} is the table that the rows are added to, if any. */
  static WrittenTable of(
      LogicalQuery statement, String name, String format, @Nullable Table before, Sizes sizes) {
    Insert insert = (Insert) statement.root();
    Block query = (Block) insert.input();
    TrueSizes estimates = TrueSizes.of(statement.withRoot(query));
    Estimate rows = estimates.at(sizes).of(query);
    if (before != null && before.rows() > 0) {
      Sizes grown = sizes.withBytes(before, Saturating.add(before.bytes(), rows.bytes()));
      TableBuilder table =
          Table.builder(before.name(), grown.table(before).rows(), grown.table(before).bytes());
      List<Column> bare =
          before.columns().stream().map(column -> Column.of(column.name(), column.type())).toList();
      return new WrittenTable(
          table.columns(bare).format(format).build(), query, estimates, before.bytes());
    }
    List<String> given =
        insert.targetColumns().isEmpty() && before != null
            ? before.columnNames()
            : insert.targetColumns();
    Map<String, Column> columns = new LinkedHashMap<>();
    for (int i = 0; i < query.columns().size(); i++) {
      int id = query.columns().get(i);
      String own = i < given.size() ? given.get(i) : query.names().get(i);
      String unique = columns.containsKey(own) ? own + "_" + i : own;
      columns.put(unique, column(unique, statement.column(id).type(), rows, id));
    }
    Stream.ofNullable(before)
        .flatMap(table -> table.columns().stream())
        .forEach(column -> columns.putIfAbsent(column.name(), column));
    Table table =
        Table.builder(name, rows.rowCount(), rows.bytes())
            .columns(List.copyOf(columns.values()))
            .format(format)
            .build();
    return new WrittenTable(table, query, estimates, 0);
  }

  private static Column column(String name, ColumnType type, Estimate rows, int id) {
    ColumnEstimate values = rows.column(id);
    Column.Builder column =
        Column.builder(name, type)
            .bytes(Math.round(values.width() * rows.rows()))
            .distinct(Math.min(rows.rowCount(), Math.round(rows.distinct(id))));
    Column source = values.source();
    if (source != null) {
      source.min().ifPresent(column::min);
      source.max().ifPresent(column::max);
    }
    return column.build();
  }

  /** The sizes with this table as large as its query then makes it. */
  public Sizes addTo(Sizes sizes) {
    return sizes.withBytes(
        table, Saturating.add(earlierBytes, estimates.at(sizes).of(query).bytes()));
  }
}

package io.plansim.internal.calcite;

import io.plansim.internal.catalog.Table;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.util.ImmutableBitSet;

/** A table of the catalog as a user's Calcite sees it, with its rows, keys and order. */
public final class SchemaTable extends AbstractTable {
  private final Table table;
  private final long rows;

  public SchemaTable(Table table, long rows) {
    this.table = table;
    this.rows = rows;
  }

  Table table() {
    return table;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    table
        .columns()
        .forEach(
            column ->
                row.add(column.name(), SchemaTypes.of(column.type(), column.nullable(), types)));
    return row.build();
  }

  @Override
  public Statistic getStatistic() {
    List<ImmutableBitSet> keys =
        table.keys().stream()
            .map(key -> ImmutableBitSet.of(key.stream().map(table::columnIndex).toList()))
            .toList();
    List<RelFieldCollation> order =
        table.sortedBy().stream()
            .map(key -> fieldOrder(table.columnIndex(key.column()), key.descending()))
            .toList();
    return Statistics.of(
        (double) rows, keys, order.isEmpty() ? List.of() : List.of(RelCollations.of(order)));
  }

  public static RelFieldCollation fieldOrder(int field, boolean descending) {
    return new RelFieldCollation(
        field,
        descending
            ? RelFieldCollation.Direction.DESCENDING
            : RelFieldCollation.Direction.ASCENDING);
  }
}

package io.plansim.internal.logical;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import org.jspecify.annotations.Nullable;

/**
 * What a column id stands for.
 *
 * @param type {@link ColumnType#ANY} for the result of a function that plansim does not know
 * @param origin null for a computed column
 */
public record QueryColumn(String name, ColumnType type, @Nullable Origin origin) {

  /** A table's column, by its place in the table. */
  public record Origin(Table table, int index) {
    public Column column() {
      return table.column(index);
    }
  }
}

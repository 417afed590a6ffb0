package io.plansim.internal.engine.yql.logical;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.expr.Expr;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a node's rows. A node that passes a column on keeps its id and name; an outer join
 * may make it nullable on the way. Every read of a table, and of a shared result, has ids of its
 * own.
 *
 * @param type {@link ColumnType#ANY} also where an unknown function leaves it open
 * @param origin the catalog column whose values it holds, through any renames; null if computed
 */
public record Field(
    int id, String name, ColumnType type, boolean nullable, @Nullable Origin origin) {

  /** A column of a catalog table; of several tables in one read, the first that has it. */
  public record Origin(Table table, int index) {
    public Column column() {
      return table.column(index);
    }
  }

  public Expr ref() {
    return new Expr.ColumnRef(id);
  }

  public Field asNullable() {
    return nullable ? this : new Field(id, name, type, true, origin);
  }

  /** The ids of these fields. */
  public static BitSet ids(List<Field> fields) {
    BitSet ids = new BitSet();
    fields.forEach(field -> ids.set(field.id()));
    return ids;
  }
}

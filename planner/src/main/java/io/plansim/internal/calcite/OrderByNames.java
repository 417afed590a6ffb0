package io.plansim.internal.calcite;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** Calcite orders by a computed column's number, which YQL and Tajo take for a constant. */
final class OrderByNames extends SqlBasicVisitor<@Nullable Void> {
  @Override
  public @Nullable Void visit(SqlCall call) {
    if (call instanceof SqlSelect select && select.getOrderList() != null) {
      List<SqlNode> keys =
          select.getOrderList().stream()
              .map(key -> named(Objects.requireNonNull(key), select.getSelectList()))
              .toList();
      select.setOrderBy(new SqlNodeList(keys, select.getParserPosition()));
    }
    return super.visit(call);
  }

  private static SqlNode named(SqlNode key, SqlNodeList columns) {
    if (key instanceof SqlNumericLiteral number) {
      SqlNode column = Objects.requireNonNull(columns.get(number.intValue(true) - 1));
      return column.getKind() == SqlKind.AS ? ((SqlCall) column).operand(1) : column;
    }
    boolean modifies =
        key.isA(
            Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST, SqlKind.IS_NULL));
    return modifies && key instanceof SqlCall call
        ? call.getOperator().createCall(key.getParserPosition(), named(call.operand(0), columns))
        : key;
  }
}

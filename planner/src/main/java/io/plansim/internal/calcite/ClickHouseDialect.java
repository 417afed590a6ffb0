package io.plansim.internal.calcite;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.dialect.ClickHouseSqlDialect;
import org.jspecify.annotations.Nullable;

/** Calcite's dialect, mended where ClickHouse would refuse or misread its text. */
public final class ClickHouseDialect extends ClickHouseSqlDialect {
  public static final SqlDialect INSTANCE = new ClickHouseDialect();

  private ClickHouseDialect() {
    super(DEFAULT_CONTEXT);
  }

  /** Every column is then qualified, so that an alias of the same name cannot hide it. */
  @Override
  public boolean hasImplicitTableAlias() {
    return false;
  }

  @Override
  public SqlNode rewriteSingleValueExpr(SqlNode call, RelDataType type) {
    return PlainDialect.DEFAULT.rewriteSingleValueExpr(call, type);
  }

  @Override
  public void unparseOffsetFetch(
      SqlWriter writer, @Nullable SqlNode offset, @Nullable SqlNode fetch) {
    unparseFetchUsingLimit(writer, offset, fetch);
  }

  /** A bare UNION is an error, and a bare INTERSECT or EXCEPT keeps duplicates. */
  @Override
  public void unparseCall(SqlWriter writer, SqlCall call, int leftPrec, int rightPrec) {
    if (call.getOperator() instanceof SqlSetOperator operator && !operator.isAll()) {
      new SqlSetOperator(
              operator.getName() + " DISTINCT", operator.getKind(), operator.getLeftPrec(), false)
          .unparse(writer, call, leftPrec, rightPrec);
    } else {
      super.unparseCall(writer, call, leftPrec, rightPrec);
    }
  }
}

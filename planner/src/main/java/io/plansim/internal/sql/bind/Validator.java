package io.plansim.internal.sql.bind;

import static java.util.Objects.requireNonNull;
import static org.apache.calcite.util.Static.RESOURCE;

import io.plansim.internal.input.Cancellation;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.rel.Calcite;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.Resources;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, for a query whose names are all resolved and whose stars are expanded. */
final class Validator extends SqlValidatorImpl {
  private static final SqlValidator.Config CONFIG =
      SqlValidator.Config.DEFAULT
          .withTypeCoercionEnabled(false)
          .withCallRewrite(false)
          .withColumnReferenceExpansion(false);

  /** The few operators that are not opaque. */
  private static final SqlOperatorTable STANDARD_OPERATORS =
      SqlOperatorTables.of(
          SqlStdOperatorTable.UNION,
          SqlStdOperatorTable.UNION_ALL,
          SqlStdOperatorTable.INTERSECT,
          SqlStdOperatorTable.INTERSECT_ALL,
          SqlStdOperatorTable.EXCEPT,
          SqlStdOperatorTable.EXCEPT_ALL,
          SqlStdOperatorTable.ROW,
          SqlStdOperatorTable.ROLLUP,
          SqlStdOperatorTable.CUBE,
          SqlStdOperatorTable.GROUPING_SETS);

  private final Position whole;

  Validator(CalciteCatalogReader schema, Position whole) {
    super(STANDARD_OPERATORS, schema, Calcite.TYPES, CONFIG);
    this.whole = whole;
  }

  @Override
  protected SqlNode performUnconditionalRewrites(SqlNode node, boolean underFrom) {
    return node;
  }

  @Override
  protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {}

  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier identifier) {
    return null;
  }

  @Override
  public SqlNode expand(SqlNode expr, SqlValidatorScope scope) {
    Cancellation.check();
    return expr;
  }

  @Override
  public SqlNodeList expandStar(SqlNodeList items, SqlSelect select, boolean systemVariables) {
    return items;
  }

  /** Calcite's own searches the whole list for aggregates once for each item. */
  @Override
  protected RelDataType validateSelectList(
      SqlNodeList items, SqlSelect select, RelDataType target) {
    SqlValidatorScope scope = getSelectScope(select);
    requireNonNull(getRawSelectScope(select)).setExpandedSelectList(items);
    for (SqlNode item : items) {
      Cancellation.check();
      item.validateExpr(this, scope);
      scope.validateExpr(item);
    }
    return Marker.rowOf(((SelectNode) select).fields());
  }

  @Override
  public CalciteContextException newValidationError(
      SqlNode node, Resources.ExInst<SqlValidatorException> error) {
    Position at = node instanceof Placed placed ? placed.at() : whole;
    boolean ungrouped = error.raw().equals(RESOURCE.notGroupExpr("").raw());
    throw ungrouped && node instanceof FromItem.ColumnName column
        ? ungrouped(column.written, at)
        : new InputException(at, error.str());
  }

  static InputException ungrouped(String column, Position at) {
    return new InputException(
        at, "'" + column + "' is neither in GROUP BY nor inside an aggregate that plansim knows");
  }
}

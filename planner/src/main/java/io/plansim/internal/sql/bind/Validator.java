package io.plansim.internal.sql.bind;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.sql.rel.Calcite;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlAbstractConformance;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercion;
import org.apache.calcite.sql.validate.implicit.TypeCoercions;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with the freedoms in naming that the engines allow. */
final class Validator extends SqlValidatorImpl {
  private static final SqlValidator.Config CONFIG =
      SqlValidator.Config.DEFAULT
          .withIdentifierExpansion(true)
          .withTypeCoercionEnabled(false)
          .withCallRewrite(false)
          .withConformance(new Freedoms());

  /** The few operators that are not opaque. The validator itself adds the last three. */
  private static final SqlOperatorTable STANDARD_OPERATORS =
      SqlOperatorTables.of(
          SqlStdOperatorTable.UNION,
          SqlStdOperatorTable.UNION_ALL,
          SqlStdOperatorTable.INTERSECT,
          SqlStdOperatorTable.INTERSECT_ALL,
          SqlStdOperatorTable.EXCEPT,
          SqlStdOperatorTable.EXCEPT_ALL,
          SqlStdOperatorTable.EXISTS,
          SqlStdOperatorTable.DESC,
          SqlStdOperatorTable.ROW,
          SqlStdOperatorTable.ROLLUP,
          SqlStdOperatorTable.CUBE,
          SqlStdOperatorTable.GROUPING_SETS,
          SqlStdOperatorTable.AS,
          SqlStdOperatorTable.COALESCE,
          SqlStdOperatorTable.CAST);

  private static final int JOIN_CONDITION = 5;

  private final Binding binding;

  Validator(BindingSchema schema, Binding binding) {
    super(STANDARD_OPERATORS, schema, Calcite.TYPES, CONFIG);
    this.binding = binding;
  }

  /** The normalizer has made these rewrites. */
  @Override
  protected SqlNode performUnconditionalRewrites(SqlNode node, boolean underFrom) {
    return node;
  }

  /** No type matters, that of a NULL included. */
  @Override
  protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {}

  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier identifier) {
    return null;
  }

  @Override
  protected void validateWhereClause(SqlSelect select) {
    // This is the first step after FROM, so the place to prepare all other clauses.
    if (binding.hasUsing && select.getFrom() instanceof SqlJoin from) {
      new UsingColumns(this, from).qualifyIn(select);
    }
    if (select.getWhere() != null) {
      select.setWhere(withAliasesExpanded(select.getWhere(), select));
    }
    super.validateWhereClause(select);
  }

  /** Calcite's own check looks for a window function, and ours are opaque to it. */
  @Override
  protected void validateQualifyClause(SqlSelect select) {
    if (select.getQualify() != null) {
      SqlValidatorScope scope = getSelectScope(select);
      SqlNode condition = expand(withAliasesExpanded(select.getQualify(), select), scope);
      select.setQualify(condition);
      condition.validateExpr(this, scope);
    }
  }

  @Override
  protected void validateJoin(SqlJoin join, SqlValidatorScope scope) {
    if (binding.hasUsing && join.getConditionType() == JoinConditionType.ON) {
      join.setOperand(
          JOIN_CONDITION,
          new UsingColumns(this, join).qualified(requireNonNull(join.getCondition())));
    }
    super.validateJoin(join, scope);
  }

  /** Inside an aggregate a name is a column's, where Calcite would take an alias first. */
  @Override
  public SqlNode expandOrderExpr(SqlSelect select, SqlNode key) {
    SqlValidatorScope scope = getWhereScope(select);
    SqlShuttle columnsFirst =
        new SqlShuttle() {
          @Override
          public @Nullable SqlNode visit(SqlCall call) {
            if (call.getOperator().isAggregator()) {
              return replaceNames(
                  call,
                  name ->
                      holdersOf(name, scope).size() == 1
                          ? scope.fullyQualify(name).identifier
                          : name);
            }
            return call.getKind() == SqlKind.EXISTS ? call : super.visit(call);
          }
        };
    return super.expandOrderExpr(select, requireNonNull(key.accept(columnsFirst)));
  }

  /** A name that is no column may be an alias of the select list. */
  private SqlNode withAliasesExpanded(SqlNode condition, SqlSelect select) {
    return replaceNames(
        condition,
        name -> {
          for (SqlNode item : select.getSelectList()) {
            if (item.getKind() == SqlKind.AS
                && getCatalogReader()
                    .nameMatcher()
                    .matches(((SqlCall) item).operand(1).toString(), name.getSimple())
                && holdersOf(name, getWhereScope(select)).isEmpty()) {
              return ((SqlCall) item).operand(0);
            }
          }
          return name;
        });
  }

  private Set<String> holdersOf(SqlIdentifier name, SqlValidatorScope scope) {
    return scope
        .findQualifyingTableNames(name.getSimple(), name, getCatalogReader().nameMatcher())
        .keySet();
  }

  /** Replaces each unqualified name outside subqueries. */
  static SqlNode replaceNames(SqlNode expr, Function<SqlIdentifier, SqlNode> replacement) {
    SqlShuttle shuttle =
        new SqlShuttle() {
          @Override
          public SqlNode visit(SqlIdentifier name) {
            return name.isSimple() ? replacement.apply(name) : name;
          }

          @Override
          public @Nullable SqlNode visit(SqlCall call) {
            return call.getKind() == SqlKind.EXISTS ? call : super.visit(call);
          }
        };
    return requireNonNull(expr.accept(shuttle));
  }

  private static final class Freedoms extends SqlAbstractConformance {
    @Override
    public boolean isGroupByAlias() {
      return true;
    }

    @Override
    public boolean isGroupByOrdinal() {
      return true;
    }

    @Override
    public boolean isHavingAlias() {
      return true;
    }

    @Override
    public SelectAliasLookup isSelectAlias() {
      return SelectAliasLookup.LEFT_TO_RIGHT;
    }
  }

  /**
   * The converter asks for it at USING even while coercion is off, which Calcite asserts against.
   */
  @Override
  public TypeCoercion getTypeCoercion() {
    return TypeCoercions.createTypeCoercion(getTypeFactory(), this);
  }
}

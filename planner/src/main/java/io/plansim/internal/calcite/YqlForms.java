package io.plansim.internal.calcite;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Leaves only equalities in ON wherever that keeps the meaning, names the parameters, and drops a
 * needless order of NULLs.
 */
final class YqlForms extends RelHomogeneousShuttle {
  private final Map<String, String> parameterTypes = new TreeMap<>();
  private boolean hasQuantifier;

  private final class Expressions extends RexShuttle {
    private final RexBuilder rex;

    Expressions(RexBuilder rex) {
      this.rex = rex;
    }

    @Override
    public RexNode visitSubQuery(RexSubQuery subquery) {
      hasQuantifier |= subquery.isA(SqlKind.SOME) || subquery.isA(SqlKind.ALL);
      return super.visitSubQuery(subquery.clone(subquery.rel.accept(YqlForms.this)));
    }

    @Override
    public RexNode visitDynamicParam(RexDynamicParam parameter) {
      String name = "$P" + parameter.getIndex();
      parameterTypes.put(
          name, Objects.requireNonNullElse(YqlSpelling.type(parameter.getType()), "Yson"));
      return rex.makeCall(
          SqlBasicFunction.create(
                  name, ReturnTypes.explicit(parameter.getType()), OperandTypes.NILADIC)
              .withSyntax(SqlSyntax.FUNCTION_ID));
    }
  }

  boolean hasQuantifier() {
    return hasQuantifier;
  }

  /** A line for each parameter that it has met. */
  String declarations() {
    return parameterTypes.entrySet().stream()
        .map(parameter -> "DECLARE " + parameter.getKey() + " AS " + parameter.getValue() + ";\n")
        .collect(Collectors.joining());
  }

  @Override
  public RelNode visit(RelNode node) {
    RelNode below = super.visit(node).accept(new Expressions(node.getCluster().getRexBuilder()));
    if (below instanceof Join join) {
      return withOnlyKeys(join);
    }
    return below instanceof Sort sort ? withoutIdleNullOrder(sort) : below;
  }

  private static RelNode withOnlyKeys(Join join) {
    RexBuilder rex = join.getCluster().getRexBuilder();
    JoinRelType type = join.getJoinType();
    int leftCount = join.getLeft().getRowType().getFieldCount();
    List<RexNode> on = new ArrayList<>();
    List<RexNode> above = new ArrayList<>();
    RelNode left = join.getLeft();
    RelNode right = join.getRight();
    for (RexNode written : RelOptUtil.conjunctions(join.getCondition())) {
      RexNode term = plainEquality(written, rex);
      Side side = Side.of(term, leftCount);
      if (isKey(term, leftCount)) {
        on.add(term);
      } else if (type == JoinRelType.INNER) {
        above.add(term);
      } else if (side == Side.RIGHT && !type.generatesNullsOnLeft()) {
        right = LogicalFilter.create(right, RexUtil.shift(term, -leftCount));
      } else if (side == Side.LEFT && (type == JoinRelType.RIGHT || type == JoinRelType.SEMI)) {
        left = LogicalFilter.create(left, term);
      } else {
        on.add(term);
      }
    }
    Join keyed =
        join.copy(
            join.getTraitSet(),
            RexUtil.composeConjunction(rex, on),
            left,
            right,
            type,
            join.isSemiJoinDone());
    return above.isEmpty()
        ? keyed
        : LogicalFilter.create(keyed, RexUtil.composeConjunction(rex, above));
  }

  /** Decorrelation compares with IS NOT DISTINCT FROM, even where a side is never NULL. */
  private static RexNode plainEquality(RexNode term, RexBuilder rex) {
    return term instanceof RexCall call
            && call.isA(SqlKind.IS_NOT_DISTINCT_FROM)
            && call.getOperands().stream().anyMatch(side -> !side.getType().isNullable())
        ? rex.makeCall(SqlStdOperatorTable.EQUALS, call.getOperands())
        : term;
  }

  private static boolean isKey(RexNode term, int leftCount) {
    return term instanceof RexCall call
        && call.isA(SqlKind.EQUALS)
        && call.getOperands().stream()
            .map(side -> Side.of(side, leftCount))
            .sorted()
            .toList()
            .equals(List.of(Side.LEFT, Side.RIGHT));
  }

  /** YQL has no NULLS LAST, and a further key in its place would hide that a table is in order. */
  private static RelNode withoutIdleNullOrder(Sort sort) {
    List<RelDataTypeField> fields = sort.getRowType().getFieldList();
    List<RelFieldCollation> keys =
        sort.getCollation().getFieldCollations().stream()
            .map(
                key ->
                    fields.get(key.getFieldIndex()).getType().isNullable()
                        ? key
                        : key.withNullDirection(RelFieldCollation.NullDirection.UNSPECIFIED))
            .toList();
    return LogicalSort.create(sort.getInput(), RelCollations.of(keys), sort.offset, sort.fetch);
  }

  private enum Side {
    LEFT,
    RIGHT,
    BOTH_OR_NONE;

    static Side of(RexNode term, int leftCount) {
      ImmutableBitSet read = RelOptUtil.InputFinder.bits(term);
      boolean readsRight = read.nextSetBit(leftCount) >= 0;
      boolean readsLeft = !read.isEmpty() && read.nextSetBit(0) < leftCount;
      return readsLeft == readsRight ? BOTH_OR_NONE : readsLeft ? LEFT : RIGHT;
    }
  }
}

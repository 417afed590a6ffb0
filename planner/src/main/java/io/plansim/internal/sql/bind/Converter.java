package io.plansim.internal.sql.bind;

import io.plansim.internal.sql.rel.Calcite;
import io.plansim.internal.sql.rel.OpaqueFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.jspecify.annotations.Nullable;

/** Calcite's converter, made to mark boundaries and to leave every call as it is written. */
final class Converter extends SqlToRelConverter {
  private static final Config CONFIG =
      SqlToRelConverter.config()
          .withExpand(false)
          .withTrimUnusedFields(false)
          .withAddJsonTypeOperatorEnabled(false)
          .withRelBuilderFactory(RelFactories.LOGICAL_BUILDER)
          .withRelBuilderConfigTransform(defaults -> Calcite.AS_WRITTEN);

  private final Validator checks;

  Converter(Validator validator, CalciteCatalogReader schema) {
    super(Converter::noViews, validator, schema, Calcite.newCluster(), call -> null, CONFIG);
    this.checks = validator;
  }

  /** Validates a query and converts it, but for the subqueries in its expressions. */
  Marker convert(QueryNode query) {
    return (Marker) convertQueryRecursive(checks.validate(query.node()), false, null).rel;
  }

  @Override
  public RelNode convertSelect(SqlSelect select, boolean top) {
    return new Marker(super.convertSelect(select, top), select);
  }

  @Override
  protected RelNode convertSetOp(SqlCall call) {
    return call instanceof SetNode
        ? new Marker(super.convertSetOp(call), call)
        : super.convertSetOp(call);
  }

  @Override
  protected void convertFrom(
      Blackboard scope, @Nullable SqlNode from, @Nullable List<String> fieldNames) {
    super.convertFrom(scope, from, fieldNames);
    if (from instanceof JoinNode || from instanceof FromItem) {
      scope.setRoot(new Marker(scope.root(), from), from instanceof FromItem);
    }
  }

  @Override
  protected RelNode createJoin(
      Blackboard scope, RelNode left, RelNode right, RexNode condition, JoinRelType type) {
    return LogicalJoin.create(left, right, List.of(), condition, Set.of(), type);
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard scope) {
    if (!(node instanceof SqlCall call && call.getOperator() instanceof OpaqueFunction function)) {
      return null;
    }
    List<RexNode> operands = new ArrayList<>(call.operandCount());
    call.getOperandList().forEach(operand -> operands.add(scope.convertExpression(operand)));
    return rexBuilder.makeCall(function.type(), function, operands);
  }

  private static RelRoot noViews(
      RelDataType row, String text, List<String> schema, @Nullable List<String> view) {
    throw new IllegalStateException("views are expanded as names are resolved");
  }
}

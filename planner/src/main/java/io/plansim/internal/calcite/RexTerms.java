package io.plansim.internal.calcite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.analysis.Evaluator;
import io.plansim.internal.sql.rel.RexLowering;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexLambda;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Lowers any expression of a user's tree, over columns that are numbered by their places. */
final class RexTerms extends RexLowering {
  private static final Expr UNKNOWN = new Expr.Call(Op.FUNCTION, "", List.of());

  private final RexBuilder rex;

  RexTerms(RexBuilder rex, int fields) {
    super(IntStream.range(0, fields).<Expr>mapToObj(Expr.ColumnRef::new).toList());
    this.rex = rex;
  }

  static Expr unknown() {
    return UNKNOWN;
  }

  Expr of(RexNode node) {
    RexNode plain =
        node.accept(
            new RexShuttle() {
              @Override
              public RexNode visitCorrelVariable(RexCorrelVariable outer) {
                return rex.makeDynamicParam(outer.getType(), 0);
              }

              @Override
              public RexNode visitFieldAccess(RexFieldAccess access) {
                return access.getReferenceExpr() instanceof RexCorrelVariable
                    ? rex.makeDynamicParam(access.getType(), 0)
                    : access;
              }

              @Override
              public RexNode visitLambda(RexLambda lambda) {
                return rex.makeDynamicParam(lambda.getType(), 0);
              }
            });
    return Evaluator.AGREED.evaluate(lower(plain));
  }

  @Override
  protected Expr call(RexCall call) {
    if (call instanceof RexSubQuery) {
      return call.isA(SqlKind.SCALAR_QUERY) ? new Expr.Parameter(0) : UNKNOWN;
    }
    if (call instanceof RexOver) {
      return UNKNOWN;
    }
    List<RexNode> operands = call.getOperands();
    return switch (call.getKind()) {
      case SEARCH -> lower(RexUtil.expandSearch(rex, null, call));
      case IS_TRUE, IS_NOT_FALSE -> lower(operands.get(0));
      case IS_FALSE, IS_NOT_TRUE -> Expr.call(Op.NOT, lower(operands.get(0)));
      case IS_DISTINCT_FROM ->
          Expr.call(
              Op.NOT, Expr.call(Op.NOT_DISTINCT, lower(operands.get(0)), lower(operands.get(1))));
      case EXTRACT ->
          new Expr.Call(
              Op.FUNCTION,
              String.valueOf(((RexLiteral) operands.get(0)).getValue()),
              List.of(lower(operands.get(1))));
      case CAST -> isHarmless(call) ? lower(operands.get(0)) : super.call(call);
      case LIKE ->
          call.getOperator() instanceof SqlLikeOperator like && like.isNegated()
              ? Expr.call(Op.NOT, super.call(call))
              : super.call(call);
      default -> super.call(call);
    };
  }

  /** Calcite casts to even out nullability, lengths and widths, none of which merges values. */
  private static boolean isHarmless(RexCall cast) {
    RelDataType from = cast.getOperands().get(0).getType();
    RelDataType to = cast.getType();
    return SchemaTypes.of(from).equals(SchemaTypes.of(to))
        || (SqlTypeUtil.isIntType(from) && SqlTypeUtil.isNumeric(to))
        || (SqlTypeUtil.isNumeric(from) && SqlTypeUtil.isApproximateNumeric(to));
  }
}

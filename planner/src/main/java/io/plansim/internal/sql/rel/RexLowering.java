package io.plansim.internal.sql.rel;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.analysis.ConstantValues;
import io.plansim.internal.logical.analysis.Evaluator;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimestampString;

/** Turns Calcite's expressions into {@link Expr}s, folding constants on the way. */
public class RexLowering {
  private static final BigDecimal MILLIS_PER_SECOND = BigDecimal.valueOf(1000);

  private final List<Expr> fields;

  /** {@code fields} says what each input field stands for. */
  protected RexLowering(List<Expr> fields) {
    this.fields = fields;
  }

  public static Expr lower(RexNode node, List<Expr> fields) {
    return new RexLowering(fields).lower(node);
  }

  public final Expr lower(RexNode node) {
    if (node instanceof RexInputRef field) {
      return fields.get(field.getIndex());
    }
    if (node instanceof RexLiteral literal) {
      return literal(literal);
    }
    if (node instanceof RexDynamicParam parameter) {
      return new Expr.Parameter(parameter.getIndex());
    }
    if (node instanceof RexFieldAccess access) {
      return new Call(
          Op.FUNCTION,
          "." + access.getField().getName(),
          List.of(lower(access.getReferenceExpr())));
    }
    return call((RexCall) node);
  }

  public final List<Expr> lowerAll(List<? extends RexNode> nodes) {
    List<Expr> lowered = new ArrayList<>(nodes.size());
    for (RexNode node : nodes) {
      lowered.add(lower(node));
    }
    return lowered;
  }

  protected Expr call(RexCall call) {
    SqlOperator operator = call.getOperator();
    Op op = operator instanceof OpaqueFunction opaque ? opaque.op() : opOf(operator);
    String name =
        op == Op.FUNCTION || operator instanceof OpaqueFunction ? operator.getName() : op.symbol();
    if (operator.getKind() == SqlKind.CAST) {
      name = RelTypes.columnType(call.getType()).toString();
    }
    return Evaluator.AGREED.fold(new Call(op, name, lowerAll(call.getOperands())));
  }

  /** The meaning of one of Calcite's operators, apart from any NOT that is part of its name. */
  public static Op opOf(SqlOperator operator) {
    return switch (operator.getKind()) {
      case AND -> Op.AND;
      case OR -> Op.OR;
      case NOT -> Op.NOT;
      case EQUALS -> Op.EQ;
      case NOT_EQUALS -> Op.NE;
      case LESS_THAN -> Op.LT;
      case LESS_THAN_OR_EQUAL -> Op.LE;
      case GREATER_THAN -> Op.GT;
      case GREATER_THAN_OR_EQUAL -> Op.GE;
      case IS_NOT_DISTINCT_FROM -> Op.NOT_DISTINCT;
      case IS_NULL -> Op.IS_NULL;
      case IS_NOT_NULL -> Op.IS_NOT_NULL;
      case IN -> Op.IN;
      case BETWEEN -> Op.BETWEEN;
      case LIKE -> operator.getName().endsWith("ILIKE") ? Op.ILIKE : Op.LIKE;
      case PLUS -> Op.PLUS;
      case MINUS -> Op.MINUS;
      case TIMES -> Op.TIMES;
      case DIVIDE -> Op.DIVIDE;
      case MOD -> Op.MODULO;
      case MINUS_PREFIX -> Op.NEGATE;
      case CASE -> Op.CASE;
      case COALESCE -> Op.COALESCE;
      case CAST -> Op.CAST;
      default -> operator.getName().equals("||") ? Op.CONCAT : Op.FUNCTION;
    };
  }

  private static Expr literal(RexLiteral literal) {
    if (literal.isNull()) {
      return Expr.Literal.NULL;
    }
    if (SqlTypeName.YEAR_INTERVAL_TYPES.contains(literal.getTypeName())) {
      return ConstantValues.interval(new Literal(value(literal, BigDecimal.class)), "MONTH");
    }
    if (SqlTypeName.DAY_INTERVAL_TYPES.contains(literal.getTypeName())) {
      BigDecimal seconds = value(literal, BigDecimal.class).divide(MILLIS_PER_SECOND);
      return ConstantValues.interval(new Literal(seconds), "SECOND");
    }
    return new Literal(
        switch (literal.getTypeName()) {
          case BOOLEAN -> value(literal, Boolean.class);
          case DECIMAL -> value(literal, BigDecimal.class);
          case DOUBLE, REAL, FLOAT -> approximate(value(literal, Double.class));
          case CHAR -> value(literal, String.class);
          case DATE -> LocalDate.parse(value(literal, DateString.class).toString());
          case TIMESTAMP ->
              LocalDateTime.parse(
                  value(literal, TimestampString.class).toString().replace(' ', 'T'));
          default -> literal.toString();
        });
  }

  private static Object approximate(double number) {
    return Double.isFinite(number) ? BigDecimal.valueOf(number) : Double.toString(number);
  }

  private static <T> T value(RexLiteral literal, Class<T> type) {
    return requireNonNull(literal.getValueAs(type));
  }
}

package io.plansim.internal.sql.bind;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.sql.rel.OpaqueFunction;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * An expression other than a column. Calcite neither looks its operator up nor rewrites it, so it
 * leaves BETWEEN, IN lists and windows as they are written, adds no cast, and refuses no type.
 */
public final class CallNode extends SqlBasicCall implements Placed {
  private final Position at;

  CallNode(SqlOperator operator, List<SqlNode> operands, Position at) {
    super(operator, operands, SqlParserPos.ZERO);
    this.at = at;
  }

  /** A call as {@code Expr.Call} describes it. */
  public static SqlNode of(Op op, String name, List<SqlNode> args, Position at) {
    return new CallNode(OpaqueFunction.of(op, name), args, at);
  }

  /** A constant or a parameter. */
  public static SqlNode value(Expr value, Position at) {
    return new CallNode(new OpaqueOperators.Value(value), List.of(), at);
  }

  /** The whole condition of a clause, which is the AND of some terms. */
  public static SqlNode condition(List<SqlNode> terms, Position at) {
    return new CallNode(OpaqueOperators.CONDITION, terms, at);
  }

  /** If the function is filtered, the last operand is the filter. */
  public static SqlNode aggregate(Applied function, List<SqlNode> operands, Position at) {
    return new CallNode(
        new OpaqueAggregate(function), operands.stream().map(CallNode::unchecked).toList(), at);
  }

  /** The operands are the arguments, the filter, the partition keys and the order keys. */
  public static SqlNode over(WindowShape shape, List<SqlNode> operands, Position at) {
    return new CallNode(new OpaqueOperators.Over(shape, at), operands, at);
  }

  /** {@code values} is the left side of an IN. */
  public static SqlNode subquery(
      Subquery.Kind kind, boolean global, QueryNode query, List<SqlNode> values, Position at) {
    return new CallNode(new OpaqueOperators.SubqueryUse(kind, global, query, at), values, at);
  }

  /** An aggregate or window function, and how it is applied. */
  public record Applied(String name, boolean distinct, boolean filtered) {}

  public record WindowShape(
      Applied function,
      int partitionKeys,
      List<Boolean> descending,
      boolean nullsFirst,
      String frame) {}

  /**
   * An expression whose columns need no GROUP BY, in the form that Calcite does not look up. Each
   * look-up takes time in proportion to the table's width.
   */
  public static SqlNode unchecked(SqlNode node) {
    if (node instanceof CallNode call && call.operandCount() > 0) {
      return new CallNode(
          call.getOperator(),
          call.getOperandList().stream().map(CallNode::unchecked).toList(),
          call.at);
    }
    return node instanceof FromItem.ColumnName column ? column.unchecked() : node;
  }

  public static boolean isAggregate(SqlNode node) {
    return node instanceof CallNode call && call.getOperator().isAggregator();
  }

  public static boolean isConstant(SqlNode node) {
    return node instanceof CallNode call && call.getOperator() instanceof OpaqueOperators.Value;
  }

  public static boolean isAggregateOrWindow(SqlNode node) {
    return node instanceof CallNode call
        && (call.getOperator().isAggregator()
            || call.getOperator() instanceof OpaqueOperators.Over);
  }

  public static List<SqlNode> operands(SqlNode node) {
    return node instanceof SqlCall call ? call.getOperandList() : List.of();
  }

  public static boolean contains(SqlNode node, Predicate<SqlNode> test) {
    return test.test(node) || operands(node).stream().anyMatch(operand -> contains(operand, test));
  }

  @Override
  public Position at() {
    return at;
  }

  /** Calcite would take {@code 'a'} and {@code 'A'} for one operator. */
  @Override
  public boolean equalsDeep(@Nullable SqlNode other, Litmus litmus) {
    return other instanceof SqlCall call
        && getOperator().equals(call.getOperator())
        && super.equalsDeep(other, litmus);
  }

  /** The converter asks for each aggregate's text, only to name a field; unparsing it is slow. */
  @Override
  public String toString() {
    return getOperator().getName();
  }
}

package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.expr.Op;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds Calcite's nodes. A position is kept as line 1, with the offset as its column. */
final class Nodes {
  /** Marks the calls of aggregates among the other functions. */
  private static final class AggregateOperator extends SqlSpecialOperator {
    AggregateOperator(String name) {
      super(name, SqlKind.OTHER_FUNCTION);
    }
  }

  private Nodes() {}

  private static SqlParserPos pos(Position at) {
    return new SqlParserPos(1, at.start() + 1, 1, Math.max(at.start() + 1, at.end()));
  }

  static Position position(SqlParserPos pos, Source source) {
    return source.span(pos.getColumnNum() - 1, pos.getEndColumnNum());
  }

  static SqlNode name(List<String> parts, Position at) {
    return new SqlIdentifier(parts, pos(at));
  }

  static SqlNodeList list(List<SqlNode> nodes, Position at) {
    return new SqlNodeList(nodes, pos(at));
  }

  static SqlNode literal(@Nullable Object value, Position at) {
    if (value instanceof BigDecimal number) {
      return SqlLiteral.createExactNumeric(number.toPlainString(), pos(at));
    }
    if (value instanceof Boolean truth) {
      return SqlLiteral.createBoolean(truth, pos(at));
    }
    return value == null
        ? SqlLiteral.createNull(pos(at))
        : SqlLiteral.createCharString(value.toString(), pos(at));
  }

  /** A call as {@code Expr.Call} describes it. */
  static SqlNode call(Op op, String name, List<SqlNode> args, Position at) {
    return switch (op) {
      case CASE -> choice(args, at);
      case CAST -> of(SqlKind.CAST, "CAST", List.of(args.get(0), name(List.of(name), at)), at);
      case IN ->
          of(SqlKind.IN, name, List.of(args.get(0), list(args.subList(1, args.size()), at)), at);
      default -> of(kindOf(op), name, args, at);
    };
  }

  private static SqlKind kindOf(Op op) {
    return switch (op) {
      case EQ -> SqlKind.EQUALS;
      case NE -> SqlKind.NOT_EQUALS;
      case LT -> SqlKind.LESS_THAN;
      case LE -> SqlKind.LESS_THAN_OR_EQUAL;
      case GT -> SqlKind.GREATER_THAN;
      case GE -> SqlKind.GREATER_THAN_OR_EQUAL;
      case NOT_DISTINCT -> SqlKind.IS_NOT_DISTINCT_FROM;
      case ILIKE -> SqlKind.LIKE;
      case MODULO -> SqlKind.MOD;
      case NEGATE -> SqlKind.MINUS_PREFIX;
      case CONCAT, FUNCTION -> SqlKind.OTHER_FUNCTION;
      default -> SqlKind.valueOf(op.name());
    };
  }

  private static SqlNode of(SqlKind kind, String name, List<SqlNode> args, Position at) {
    return new SqlBasicCall(new SqlSpecialOperator(name, kind), args, pos(at));
  }

  private static SqlNode choice(List<SqlNode> args, Position at) {
    SqlNodeList conditions = list(List.of(), at);
    SqlNodeList values = list(List.of(), at);
    for (int i = 0; i + 1 < args.size(); i += 2) {
      conditions.add(args.get(i));
      values.add(args.get(i + 1));
    }
    return new SqlCase(pos(at), null, conditions, values, args.get(args.size() - 1));
  }

  static SqlNode and(List<SqlNode> terms) {
    return terms.size() == 1
        ? terms.get(0)
        : new SqlBasicCall(
            new SqlSpecialOperator("AND", SqlKind.AND), terms, terms.get(0).getParserPosition());
  }

  static SqlNode aggregate(String name, boolean distinct, List<SqlNode> args, Position at) {
    SqlLiteral quantifier = distinct ? SqlSelectKeyword.DISTINCT.symbol(pos(at)) : null;
    return new SqlBasicCall(new AggregateOperator(name), args, pos(at), quantifier);
  }

  static SqlNode over(
      SqlNode function, List<SqlNode> partitionBy, List<SqlNode> orderBy, Position at) {
    SqlLiteral no = SqlLiteral.createBoolean(false, pos(at));
    SqlWindow window =
        SqlWindow.create(
            null, null, list(partitionBy, at), list(orderBy, at), no, null, null, null, pos(at));
    return of(SqlKind.OVER, "OVER", List.of(function, window), at);
  }

  static boolean isAggregate(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof AggregateOperator;
  }

  /** The operands of an expression; a subquery has none. */
  static List<SqlNode> operands(SqlNode node) {
    if (node instanceof SqlNodeList list) {
      return list;
    }
    return node instanceof SqlCall call
            && !node.isA(SqlKind.QUERY)
            && node.getKind() != SqlKind.CAST
        ? call.getOperandList().stream().filter(Objects::nonNull).toList()
        : node.getKind() == SqlKind.CAST
            ? ((SqlCall) node).getOperandList().subList(0, 1)
            : List.of();
  }

  static boolean contains(SqlNode node, Predicate<SqlNode> test) {
    return test.test(node) || operands(node).stream().anyMatch(operand -> contains(operand, test));
  }

  static SqlNode exists(SqlNode query, Position at) {
    return of(SqlKind.EXISTS, "EXISTS", List.of(query), at);
  }

  static SqlNode in(List<SqlNode> values, SqlNode query, Position at) {
    SqlNode left = values.size() == 1 ? values.get(0) : of(SqlKind.ROW, "ROW", values, at);
    return of(SqlKind.IN, "IN", List.of(left, query), at);
  }

  static SqlNode as(SqlNode node, String alias, Position at) {
    return as(node, alias, List.of(), at);
  }

  static SqlNode as(SqlNode node, String alias, List<String> columns, Position at) {
    List<SqlNode> operands = new ArrayList<>(List.of(node, name(List.of(alias), at)));
    columns.forEach(column -> operands.add(name(List.of(column), at)));
    return of(SqlKind.AS, "AS", operands, at);
  }

  static SqlNode directed(SqlNode key, boolean descending) {
    return descending ? SqlStdOperatorTable.DESC.createCall(key.getParserPosition(), key) : key;
  }

  /** ROLLUP, CUBE or GROUPING SETS as the one item of GROUP BY; no item if it has no keys. */
  static List<SqlNode> grouping(SqlOperator form, List<SqlNode> keys, Position at) {
    return keys.isEmpty() ? List.of() : List.of(new SqlBasicCall(form, keys, pos(at)));
  }

  static SqlNode groupingSet(List<SqlNode> keys, Position at) {
    return keys.isEmpty()
        ? list(keys, at)
        : new SqlBasicCall(SqlStdOperatorTable.ROW, keys, pos(at));
  }

  static SqlSelect select(
      Position at, boolean distinct, List<SqlNode> items, @Nullable SqlNode from) {
    SqlNodeList keywords =
        distinct ? SqlNodeList.of(SqlSelectKeyword.DISTINCT.symbol(pos(at))) : null;
    return new SqlSelect(
        pos(at),
        keywords,
        list(items, at),
        from,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  static SqlNode join(
      Syntax.Join written, SqlNode left, SqlNode right, @Nullable SqlNode condition) {
    SqlParserPos pos = pos(written.at());
    return new SqlJoin(
        pos,
        left,
        SqlLiteral.createBoolean(false, pos),
        JoinType.valueOf(written.form().side().name()).symbol(pos),
        right,
        (condition == null ? JoinConditionType.NONE : JoinConditionType.ON).symbol(pos),
        condition);
  }

  static SqlNode setOperation(Syntax.SetOperation written, List<SqlNode> inputs) {
    SqlOperator operator =
        switch (written.operator()) {
          case UNION -> written.all() ? SqlStdOperatorTable.UNION_ALL : SqlStdOperatorTable.UNION;
          case INTERSECT ->
              written.all() ? SqlStdOperatorTable.INTERSECT_ALL : SqlStdOperatorTable.INTERSECT;
          case EXCEPT ->
              written.all() ? SqlStdOperatorTable.EXCEPT_ALL : SqlStdOperatorTable.EXCEPT;
        };
    return inputs.stream()
        .reduce(
            (left, right) -> new SqlBasicCall(operator, List.of(left, right), pos(written.at())))
        .orElseThrow();
  }
}

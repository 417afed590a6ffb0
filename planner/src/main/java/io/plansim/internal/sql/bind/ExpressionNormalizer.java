package io.plansim.internal.sql.bind;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.logical.analysis.ConstantValues;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.rel.OpaqueFunction;
import io.plansim.internal.sql.rel.RexLowering;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Copies an expression with every operator made opaque. Calcite then leaves BETWEEN, IN lists and
 * windows as they are written, adds no cast, and refuses no type.
 */
final class ExpressionNormalizer {
  private static final Set<String> CLOCK_WORDS =
      Set.of("CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP");

  private final Binding binding;
  private final ParsedQuery parsed;
  private final @Nullable SqlSelect select;
  private final QueryNormalizer queries;
  private final Map<String, Long> partsByAlias = new HashMap<>();

  /** {@code select} is the one whose named windows the expression may use. */
  ExpressionNormalizer(
      Binding binding, ParsedQuery parsed, @Nullable SqlSelect select, QueryNormalizer queries) {
    this.binding = binding;
    this.parsed = parsed;
    this.select = select;
    this.queries = queries;
  }

  SqlNode condition(SqlNode node) {
    return new SqlBasicCall(Operators.CONDITION, List.of(normal(node)), parsed.pos(node));
  }

  /** Copies a select item's expression, which later names may repeat through its alias. */
  SqlNode aliased(SqlNode node, String alias) {
    long before = binding.parts();
    SqlNode copy = normal(node);
    partsByAlias.put(binding.dialect.key(alias), binding.parts() - before);
    return copy;
  }

  SqlNode normal(SqlNode node) {
    return binding.nested(1, parsed.positionOf(node), () -> copy(node));
  }

  private SqlNode copy(SqlNode node) {
    if (node instanceof SqlIdentifier identifier) {
      return identifier(identifier);
    } else if (node instanceof SqlLiteral literal) {
      return literal(literal);
    } else if (node instanceof SqlIntervalQualifier unit) {
      return text(unitName(unit), node);
    } else if (node instanceof SqlNodeList list) {
      return function("ROW", copies(list), node);
    } else if (node instanceof SqlDynamicParam parameter) {
      return call(new Operators.Parameter(parameter.getIndex()), List.of(), node);
    } else if (node.isA(SqlKind.QUERY)) {
      return subquery(Subquery.Kind.SCALAR, node, List.of(), node);
    } else if (node instanceof SqlCall call) {
      return copyCall(call);
    }
    return text(node.toString(), node);
  }

  private SqlNode identifier(SqlIdentifier identifier) {
    List<String> names = parsed.namesOf(identifier);
    String word = names.get(0).toUpperCase(Locale.ROOT);
    if (names.size() == 1 && CLOCK_WORDS.contains(word) && !identifier.isComponentQuoted(0)) {
      return function(word, List.of(), identifier);
    }
    if (names.size() == 1) {
      binding.addParts(
          partsByAlias.getOrDefault(binding.dialect.key(names.get(0)), 0L),
          parsed.positionOf(identifier));
    }
    if (names.size() > 2 && binding.databases.contains(binding.dialect.key(names.get(0)))) {
      names = names.subList(names.size() - 2, names.size());
    }
    return new SqlIdentifier(names, parsed.pos(identifier));
  }

  private SqlNode literal(SqlLiteral literal) {
    if (literal instanceof SqlUnknownLiteral typed) {
      if (typed.tag.equals("DATE") && ConstantValues.moment(typed.getValue()) == null) {
        throw new InputException(
            parsed.positionOf(literal),
            "'" + typed.getValue() + "' is not a date; write it as YYYY-MM-DD");
      }
      return cast(text(typed.getValue(), literal), typed.tag, literal);
    }
    if (literal.getValue() instanceof SqlIntervalLiteral.IntervalValue interval) {
      String amount = (interval.getSign() < 0 ? "-" : "") + interval.getIntervalLiteral();
      return function(
          "INTERVAL",
          List.of(text(amount, literal), text(unitName(interval.getIntervalQualifier()), literal)),
          literal);
    }
    return switch (literal.getTypeName()) {
      case CHAR -> text(literal.getValueAs(String.class), literal);
      case SYMBOL, BINARY -> text(literal.toString(), literal);
      default -> literal.clone(parsed.pos(literal));
    };
  }

  private SqlNode copyCall(SqlCall call) {
    SqlOperator operator = call.getOperator();
    List<SqlNode> operands = call.getOperandList();
    return switch (call.getKind()) {
      case AND, OR -> operator(RexLowering.opOf(operator), copies(chain(call)), call);
      case IN, NOT_IN -> negatedIf(call.getKind() == SqlKind.NOT_IN, in(call));
      case SOME, ALL -> quantified(call);
      case EXISTS -> subquery(Subquery.Kind.EXISTS, operands.get(0), List.of(), call);
      case SCALAR_QUERY, PLUS_PREFIX -> normal(operands.get(0));
      case BETWEEN, LIKE ->
          negatedIf(
              operator.getName().startsWith("NOT "),
              operator(RexLowering.opOf(operator), copies(operands), call));
      case IS_DISTINCT_FROM -> negatedIf(true, operator(Op.NOT_DISTINCT, copies(operands), call));
      case CASE -> choice((SqlCase) call);
      case CAST, SAFE_CAST -> cast(normal(operands.get(0)), typeName(operands.get(1)), call);
      case EXTRACT ->
          function(
              unitName((SqlIntervalQualifier) operands.get(0)),
              List.of(normal(operands.get(1))),
              call);
      case INTERVAL -> function("INTERVAL", copies(operands), call);
      case ITEM -> subscript(call);
      case OVER -> over(call);
      case LAMBDA -> throw SqlErrors.notModelled(parsed.positionOf(call), "a lambda");
      default -> plain(call);
    };
  }

  private SqlNode plain(SqlCall call) {
    WrittenCall written = WrittenCall.of(call, parsed);
    if (written.isAggregateBySyntax() || binding.dialect.isAggregate(written.name())) {
      SqlLiteral quantifier =
          written.distinct() ? SqlSelectKeyword.DISTINCT.symbol(parsed.pos(call)) : null;
      return new OpaqueAggregate(written.lowerName(), written.filter() != null)
          .createCall(
              quantifier, parsed.pos(call), copies(written.operands()).toArray(new SqlNode[0]));
    }
    Op op =
        written.name().equalsIgnoreCase("COALESCE")
            ? Op.COALESCE
            : RexLowering.opOf(call.getOperator());
    List<SqlNode> operands = copies(written.operands());
    if (op != Op.FUNCTION) {
      return operator(op, operands, call);
    }
    boolean keepsCase = binding.dialect.casing() == Dialect.Casing.SENSITIVE;
    return function(
        keepsCase ? written.name() : written.name().toUpperCase(Locale.ROOT), operands, call);
  }

  /** The terms of a chain of one operator, found without recursion because it may be very long. */
  private static List<SqlNode> chain(SqlCall call) {
    List<SqlNode> terms = new ArrayList<>();
    Deque<SqlNode> open = new ArrayDeque<>(List.of(call));
    while (!open.isEmpty()) {
      SqlNode next = open.pop();
      if (next.getKind() == call.getKind()) {
        List<SqlNode> operands = ((SqlCall) next).getOperandList();
        for (int i = operands.size() - 1; i >= 0; i--) {
          open.push(operands.get(i));
        }
      } else {
        terms.add(next);
      }
    }
    return terms;
  }

  private SqlNode in(SqlCall call) {
    SqlNode left = call.operand(0);
    SqlNode right = call.operand(1);
    if (right.isA(SqlKind.QUERY)) {
      List<SqlNode> values =
          left.getKind() == SqlKind.ROW ? ((SqlCall) left).getOperandList() : List.of(left);
      return subquery(Subquery.Kind.IN, right, copies(values), call);
    }
    List<SqlNode> operands = new ArrayList<>(List.of(left));
    operands.addAll(right instanceof SqlNodeList list ? list : List.of(right));
    return operator(Op.IN, copies(operands), call);
  }

  private SqlNode quantified(SqlCall call) {
    SqlKind comparison = ((SqlQuantifyOperator) call.getOperator()).comparisonKind;
    boolean isAll = call.getKind() == SqlKind.ALL;
    if (comparison != (isAll ? SqlKind.NOT_EQUALS : SqlKind.EQUALS)) {
      throw SqlErrors.notModelled(
          parsed.positionOf(call),
          call.getOperator().getName() + "; compare with min or max instead");
    }
    return negatedIf(isAll, in(call));
  }

  /** To Calcite every subquery is an EXISTS, which it passes through with no check or rewrite. */
  private SqlNode subquery(Subquery.Kind kind, SqlNode query, List<SqlNode> values, SqlNode place) {
    List<SqlNode> operands = new ArrayList<>(values);
    operands.add(call(SqlStdOperatorTable.EXISTS, List.of(queries.query(query)), place));
    return call(new Operators.SubqueryUse(kind, parsed.positionOf(place)), operands, place);
  }

  private SqlNode subscript(SqlCall call) {
    String name = call.operand(1) instanceof SqlIdentifier ? parsed.nameOf(call.operand(1)) : "";
    return name.startsWith(ParsedQuery.CAST_PREFIX)
        ? cast(normal(call.operand(0)), name.substring(ParsedQuery.CAST_PREFIX.length()), call)
        : plain(call);
  }

  private SqlNode choice(SqlCase choice) {
    List<SqlNode> operands = new ArrayList<>();
    for (int i = 0; i < choice.getWhenOperands().size(); i++) {
      SqlNode when = normal(choice.getWhenOperands().get(i));
      SqlNode value = choice.getValueOperand();
      operands.add(value == null ? when : operator(Op.EQ, List.of(normal(value), when), choice));
      operands.add(normal(choice.getThenOperands().get(i)));
    }
    SqlNode otherwise = choice.getElseOperand();
    operands.add(otherwise == null ? SqlLiteral.createNull(parsed.pos(choice)) : normal(otherwise));
    return operator(Op.CASE, operands, choice);
  }

  private SqlNode over(SqlCall over) {
    WrittenCall written = WrittenCall.of(over.operand(0), parsed);
    WrittenWindow window = WrittenWindow.of(over.operand(1), select, parsed, binding.dialect);
    List<SqlNode> operands = new ArrayList<>(written.operands());
    operands.addAll(window.partitionBy());
    window.orderBy().forEach(key -> operands.add(SelectNormalizer.bare(key)));
    Operators.Over.Shape shape =
        new Operators.Over.Shape(
            written.lowerName(),
            written.distinct(),
            written.filter() != null,
            window.partitionBy().size(),
            window.orderBy().stream().map(SelectNormalizer::isDescending).toList(),
            window.frame());
    return call(new Operators.Over(shape, parsed.positionOf(over)), copies(operands), over);
  }

  private SqlNode cast(SqlNode value, String type, SqlNode place) {
    String lower = type.toLowerCase(Locale.ROOT);
    boolean countsBytes =
        lower.equals("int8") && binding.dialect.casing() != Dialect.Casing.SENSITIVE;
    String name =
        ColumnType.parse(countsBytes ? "bigint" : type).map(ColumnType::toString).orElse(lower);
    return call(OpaqueFunction.of(Op.CAST, name), List.of(value), place);
  }

  private String typeName(SqlNode type) {
    if (!(type instanceof SqlDataTypeSpec spec)) {
      return type.toString();
    }
    String name = parsed.nameOf(spec.getTypeName());
    if (spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec basic
        && name.equals("DECIMAL")
        && basic.getPrecision() > 0) {
      return name + "(" + basic.getPrecision() + "," + Math.max(0, basic.getScale()) + ")";
    }
    return name;
  }

  private String unitName(SqlIntervalQualifier unit) {
    String name =
        unit.timeFrameName == null
            ? unit.timeUnitRange.name()
            : parsed.names().apply(unit.timeFrameName);
    return name.toUpperCase(Locale.ROOT);
  }

  private List<SqlNode> copies(List<SqlNode> nodes) {
    List<SqlNode> copies = new ArrayList<>(nodes.size());
    for (SqlNode node : nodes) {
      copies.add(normal(node));
    }
    return copies;
  }

  private static SqlNode negatedIf(boolean negated, SqlNode node) {
    return negated
        ? new SqlBasicCall(Operators.of(Op.NOT), List.of(node), node.getParserPosition())
        : node;
  }

  private SqlNode text(String value, SqlNode place) {
    return SqlLiteral.createCharString(value, parsed.pos(place));
  }

  private SqlNode operator(Op op, List<SqlNode> operands, SqlNode place) {
    return call(Operators.of(op), operands, place);
  }

  private SqlNode function(String name, List<SqlNode> operands, SqlNode place) {
    return call(OpaqueFunction.named(name), operands, place);
  }

  private SqlNode call(SqlOperator operator, List<SqlNode> operands, SqlNode place) {
    return new SqlBasicCall(operator, operands, parsed.pos(place));
  }
}

package io.plansim.internal.sql.bind;

import io.plansim.internal.input.Limit;
import io.plansim.internal.sql.SqlErrors;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Copies the clauses of one SELECT, other than FROM. */
final class SelectNormalizer {
  private static final Limit GROUPING_SETS = new Limit("grouping sets in one SQL GROUP BY", 4096);
  private static final Set<SqlKind> GROUPINGS =
      EnumSet.of(SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS, SqlKind.ROW);
  private static final Set<SqlKind> DIRECTIONS =
      EnumSet.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

  private final Binding binding;
  private final ParsedQuery parsed;
  private final SqlSelect select;
  private final ExpressionNormalizer expressions;

  SelectNormalizer(
      Binding binding, ParsedQuery parsed, SqlSelect select, ExpressionNormalizer expressions) {
    this.binding = binding;
    this.parsed = parsed;
    this.select = select;
    this.expressions = expressions;
  }

  /** {@code order} is an ORDER BY or LIMIT that the parser put around the SELECT. */
  SqlSelect select(@Nullable SqlNode from, @Nullable SqlOrderBy order) {
    SqlParserPos pos = parsed.pos(select);
    SqlNodeList items = each(select.getSelectList(), this::item);
    SqlNodeList keys = order == null ? select.getOrderList() : order.orderList;
    return new SqlSelect(
        pos,
        select.isDistinct() ? SqlNodeList.of(SqlSelectKeyword.DISTINCT.symbol(pos)) : null,
        items,
        from,
        condition(select.getWhere()),
        select.getGroup() == null ? null : groupBy(select.getGroup(), items),
        condition(select.getHaving()),
        null,
        condition(select.getQualify()),
        keys == null || keys.isEmpty() ? null : orderBy(keys, items),
        count(order == null ? select.getOffset() : order.offset),
        count(order == null ? select.getFetch() : order.fetch),
        null);
  }

  /** An order key without its direction. */
  static SqlNode bare(SqlNode key) {
    return DIRECTIONS.contains(key.getKind()) ? bare(((SqlCall) key).operand(0)) : key;
  }

  static boolean isDescending(SqlNode key) {
    return DIRECTIONS.contains(key.getKind())
        && (key.getKind() == SqlKind.DESCENDING || isDescending(((SqlCall) key).operand(0)));
  }

  private SqlNode item(SqlNode item) {
    if (item instanceof SqlStarExclude star) {
      SqlIdentifier all = (SqlIdentifier) expressions.normal(star.getStarIdentifier());
      return new SqlStarExclude(
          parsed.pos(item), all, each(star.getExcludeList(), expressions::normal));
    }
    if (item.getKind() != SqlKind.AS) {
      return expressions.normal(item);
    }
    SqlCall as = (SqlCall) item;
    String alias = parsed.nameOf(as.operand(1));
    binding.selectAliases.add(alias);
    SqlParserPos pos = parsed.pos(item);
    return new SqlBasicCall(
        SqlStdOperatorTable.AS,
        List.of(expressions.aliased(as.operand(0), alias), new SqlIdentifier(alias, pos)),
        pos);
  }

  private @Nullable SqlNode condition(@Nullable SqlNode node) {
    return node == null ? null : expressions.condition(node);
  }

  private @Nullable SqlNodeList groupBy(SqlNodeList keys, SqlNodeList items) {
    if (isAll(keys)) {
      SqlNodeList ordinals =
          ordinals(items, keys, item -> !hasAggregate(item), UnaryOperator.identity());
      return ordinals.isEmpty() ? null : ordinals;
    }
    double sets = 1;
    for (SqlNode key : keys) {
      sets *= setCount(key);
    }
    GROUPING_SETS.check((long) sets, parsed.positionOf(keys));
    return each(keys, this::groupKey);
  }

  private static double setCount(SqlNode key) {
    return switch (key.getKind()) {
      case CUBE -> Math.pow(2, ((SqlCall) key).operandCount());
      case ROLLUP -> ((SqlCall) key).operandCount() + 1;
      case GROUPING_SETS ->
          ((SqlCall) key).getOperandList().stream().mapToDouble(SelectNormalizer::setCount).sum();
      default -> 1;
    };
  }

  private SqlNode groupKey(SqlNode key) {
    if (key instanceof SqlNodeList list) {
      return each(list, this::groupKey);
    }
    if (key instanceof SqlCall call && GROUPINGS.contains(key.getKind())) {
      List<SqlNode> operands = call.getOperandList().stream().map(this::groupKey).toList();
      return new SqlBasicCall(call.getOperator(), operands, parsed.pos(key));
    }
    return expressions.normal(key);
  }

  private SqlNodeList orderBy(SqlNodeList keys, SqlNodeList items) {
    if (isAll(keys)) {
      return ordinals(items, keys, item -> true, ordinal -> directed(ordinal, keys.get(0)));
    }
    return each(keys, key -> directed(expressions.normal(bare(key)), key));
  }

  private static SqlNode directed(SqlNode key, SqlNode written) {
    return isDescending(written)
        ? new SqlBasicCall(SqlStdOperatorTable.DESC, List.of(key), key.getParserPosition())
        : key;
  }

  private boolean isAll(SqlNodeList keys) {
    return keys.size() == 1
        && bare(keys.get(0)) instanceof SqlIdentifier word
        && word.isSimple()
        && !word.isComponentQuoted(0)
        && parsed.nameOf(word).equalsIgnoreCase("ALL");
  }

  private SqlNodeList ordinals(
      SqlNodeList items, SqlNode place, Predicate<SqlNode> wanted, UnaryOperator<SqlNode> finish) {
    SqlNodeList ordinals = new SqlNodeList(parsed.pos(place));
    for (int i = 0; i < items.size(); i++) {
      SqlNode item = items.get(i);
      if (item instanceof SqlStarExclude || (item instanceof SqlIdentifier name && name.isStar())) {
        throw SqlErrors.notModelled(parsed.positionOf(place), "BY ALL together with SELECT *");
      }
      if (wanted.test(item)) {
        ordinals.add(
            finish.apply(
                SqlLiteral.createExactNumeric(Integer.toString(i + 1), parsed.pos(place))));
      }
    }
    return ordinals;
  }

  private static boolean hasAggregate(SqlNode node) {
    return node instanceof SqlBasicCall call
        && (call.getOperator().isAggregator()
            || call.getOperator() instanceof Operators.Over
            || call.getOperandList().stream().anyMatch(SelectNormalizer::hasAggregate));
  }

  private @Nullable SqlNode count(@Nullable SqlNode node) {
    if (node == null) {
      return null;
    }
    if (!(node instanceof SqlNumericLiteral number)
        || number.getValueAs(BigDecimal.class).signum() < 0) {
      throw SqlErrors.notModelled(
          parsed.positionOf(node), "a LIMIT or OFFSET that is not a plain count");
    }
    long rows =
        number.getValueAs(BigDecimal.class).min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    return SqlLiteral.createExactNumeric(Long.toString(rows), parsed.pos(node));
  }

  private SqlNodeList each(SqlNodeList list, UnaryOperator<SqlNode> change) {
    SqlNodeList changed = new SqlNodeList(parsed.pos(list));
    list.forEach(node -> changed.add(change.apply(node)));
    return changed;
  }
}

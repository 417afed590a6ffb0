package io.plansim.internal.sql.bind;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Block;
import io.plansim.internal.sql.SqlErrors;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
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
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Copies a parsed query into the few forms that the later steps know: SELECT, set operations,
 * joins, and FROM items that all have an alias. WITH queries and views are expanded where they are
 * used.
 */
final class QueryNormalizer {
  private static final Limit JOINS = new Limit("joins in one SQL FROM clause", 250);
  private static final Set<JoinType> JOIN_TYPES =
      EnumSet.of(
          JoinType.INNER,
          JoinType.LEFT,
          JoinType.RIGHT,
          JoinType.FULL,
          JoinType.CROSS,
          JoinType.COMMA);
  private static final int LEVELS_OF_A_QUERY = 3;

  private final Binding binding;
  private final ParsedQuery parsed;
  private final Function<String, @Nullable Definition> visible;

  QueryNormalizer(
      Binding binding, ParsedQuery parsed, Function<String, @Nullable Definition> visible) {
    this.binding = binding;
    this.parsed = parsed;
    this.visible = visible;
  }

  SqlNode query(SqlNode node) {
    return query(node, null);
  }

  private SqlNode query(SqlNode node, @Nullable SqlOrderBy order) {
    if (node instanceof SqlOrderBy inner && order == null) {
      return query(inner.query, inner);
    }
    if (node instanceof SqlWith with) {
      return new QueryNormalizer(binding, parsed, definitions(with)).query(with.body, order);
    }
    return binding.nested(LEVELS_OF_A_QUERY, parsed.positionOf(node), () -> body(node, order));
  }

  private SqlNode body(SqlNode node, @Nullable SqlOrderBy order) {
    boolean isOrdered =
        node instanceof SqlSelect s
            && (s.hasOrderBy() || s.getFetch() != null || s.getOffset() != null);
    if (node instanceof SqlSelect select && (order == null || !isOrdered)) {
      SqlNode from = select.getFrom() == null ? null : from(select.getFrom(), 0);
      return clauses(select).select(from, order);
    }
    if (order != null) {
      SqlParserPos pos = parsed.pos(node);
      Block.Role role = node.isA(SqlKind.SET_QUERY) ? null : Block.Role.DERIVED;
      SqlNode from =
          aliased(
              query(node),
              List.of(),
              new Binding.FromItem("", null, role, "", parsed.positionOf(node)),
              pos);
      return clauses(selectOf(List.of(SqlIdentifier.star(node.getParserPosition())), node))
          .select(from, order);
    }
    if (node.isA(SqlKind.SET_QUERY)) {
      return setOperation((SqlCall) node);
    }
    if (node.getKind() == SqlKind.VALUES) {
      return values((SqlCall) node);
    }
    throw notModelled(node);
  }

  private SelectNormalizer clauses(SqlSelect select) {
    return new SelectNormalizer(
        binding, parsed, select, new ExpressionNormalizer(binding, parsed, select, this));
  }

  private static SqlSelect selectOf(List<SqlNode> items, SqlNode place) {
    SqlParserPos pos = place.getParserPosition();
    return new SqlSelect(
        pos,
        null,
        new SqlNodeList(items, pos),
        null,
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

  /** Only the number of rows and the first row's types matter to a plan. */
  private SqlNode values(SqlCall values) {
    SqlNode first = values.operand(0);
    List<SqlNode> row =
        first.getKind() == SqlKind.ROW ? ((SqlCall) first).getOperandList() : List.of(first);
    SqlNode select = clauses(selectOf(row, values)).select(null, null);
    binding.valuesRows.put(select, values.operandCount());
    return select;
  }

  private SqlNode setOperation(SqlCall call) {
    Deque<SqlNode> branches = new ArrayDeque<>();
    SqlNode left = call;
    while (left instanceof SqlCall link && link.getOperator().equals(call.getOperator())) {
      branches.addFirst(link.operand(1));
      left = link.operand(0);
    }
    branches.addFirst(left);
    return balanced(
        call.getOperator(), parsed.pos(call), branches.stream().map(this::query).toList());
  }

  /**
   * Keeps a long chain shallow. Its links share one position object, by which lowering knows them.
   */
  private static SqlNode balanced(SqlOperator operator, SqlParserPos pos, List<SqlNode> branches) {
    if (branches.size() == 1) {
      return branches.get(0);
    }
    int half = branches.size() / 2;
    SqlNode left = balanced(operator, pos, branches.subList(0, half));
    SqlNode right = balanced(operator, pos, branches.subList(half, branches.size()));
    return new SqlBasicCall(operator, List.of(left, right), pos);
  }

  private Function<String, @Nullable Definition> definitions(SqlWith with) {
    Map<String, Integer> places = new HashMap<>();
    List<Definition> defined = new ArrayList<>();
    for (SqlNode node : with.withList) {
      SqlWithItem item = (SqlWithItem) node;
      int place = defined.size();
      String key = binding.dialect.key(parsed.nameOf(item.name));
      boolean recursive = item.recursive != null && item.recursive.booleanValue();
      Function<String, @Nullable Definition> earlier =
          name -> {
            if (recursive && name.equals(key)) {
              throw SqlErrors.notModelled(parsed.positionOf(item.name), "a recursive WITH query");
            }
            int found = places.getOrDefault(name, place);
            return found < place ? defined.get(found) : visible.apply(name);
          };
      if (places.put(key, place) != null) {
        throw new InputException(parsed.positionOf(item.name), "WITH defines '" + key + "' twice");
      }
      List<String> columns = item.columnList == null ? List.of() : names(item.columnList);
      defined.add(new Definition(Block.Role.WITH, parsed.part(item.query), columns, earlier));
    }
    return name -> places.containsKey(name) ? defined.get(places.get(name)) : visible.apply(name);
  }

  private SqlNode from(SqlNode node, int joinsAbove) {
    if (node instanceof SqlJoin join) {
      JOINS.check(joinsAbove + 1L, parsed.positionOf(join));
      return join(join, joinsAbove + 1);
    }
    if (node.getKind() != SqlKind.AS) {
      return item(node, "", List.of());
    }
    List<SqlNode> operands = ((SqlCall) node).getOperandList();
    return item(
        operands.get(0),
        parsed.nameOf(operands.get(1)),
        names(operands.subList(2, operands.size())));
  }

  private SqlNode join(SqlJoin join, int joinsAbove) {
    if (!JOIN_TYPES.contains(join.getJoinType())) {
      throw SqlErrors.notModelled(
          parsed.positionOf(join), join.getJoinType().name().replace('_', ' '));
    }
    SqlNode left = from(join.getLeft(), joinsAbove);
    SqlNode right = from(join.getRight(), joinsAbove);
    SqlParserPos pos = parsed.pos(join);
    binding.hasUsing |= join.isNatural() || join.getConditionType() == JoinConditionType.USING;
    SqlNode condition = join.getCondition();
    if (condition instanceof SqlNodeList using
        && join.getConditionType() == JoinConditionType.USING) {
      condition = new SqlNodeList(identifiers(names(using), pos), pos);
    } else if (condition != null) {
      condition = new ExpressionNormalizer(binding, parsed, null, this).condition(condition);
    }
    return new SqlJoin(
        pos,
        left,
        SqlLiteral.createBoolean(join.isNatural(), pos),
        join.getJoinType().symbol(pos),
        right,
        join.getConditionType().symbol(pos),
        condition);
  }

  private SqlNode item(SqlNode node, String alias, List<String> columns) {
    SqlParserPos pos = parsed.pos(node);
    Position position = parsed.positionOf(node);
    if (!(node instanceof SqlIdentifier identifier)) {
      if (!node.isA(SqlKind.QUERY)) {
        throw notModelled(node);
      }
      return aliased(
          query(node),
          columns,
          new Binding.FromItem(alias, null, Block.Role.DERIVED, "", position),
          pos);
    }
    List<String> name = parsed.namesOf(identifier);
    String last = name.get(name.size() - 1);
    String known = alias.isEmpty() ? last : alias;
    Definition definition = visible.apply(binding.dialect.key(last));
    if (definition != null && (name.size() == 1 || definition.role() == Block.Role.VIEW)) {
      SqlNode query =
          new QueryNormalizer(binding, definition.query(), definition.visible())
              .query(definition.query().tree());
      Binding.FromItem item = new Binding.FromItem(known, null, definition.role(), last, position);
      return aliased(query, columns.isEmpty() ? definition.columns() : columns, item, pos);
    }
    Table table =
        binding.tables.find(name).orElseThrow(() -> unknownTable(String.join(".", name), position));
    if (name.size() > 1) {
      binding.databases.add(binding.dialect.key(name.get(0)));
    }
    String key = "$" + binding.tablesRead.size();
    binding.tablesRead.put(key, table);
    return aliased(
        new SqlIdentifier(key, pos),
        columns,
        new Binding.FromItem(known, table, null, "", position),
        pos);
  }

  private SqlNode aliased(
      SqlNode node, List<String> columns, Binding.FromItem item, SqlParserPos pos) {
    String alias = item.alias().isEmpty() ? "$" + binding.fromItems.size() : item.alias();
    List<SqlNode> operands = new ArrayList<>(List.of(node, new SqlIdentifier(alias, pos)));
    operands.addAll(identifiers(columns, pos));
    SqlNode call = new SqlBasicCall(SqlStdOperatorTable.AS, operands, pos);
    binding.add(call, item);
    return call;
  }

  private InputException unknownTable(String name, Position position) {
    String hint = Nearest.hint(name, binding.tables.names());
    return new InputException(
        position,
        "unknown table '" + name + "'" + (hint.isEmpty() ? "; add it to the catalog" : hint));
  }

  private InputException notModelled(SqlNode node) {
    String construct =
        node.getKind() == SqlKind.COLLECTION_TABLE
            ? "a table function"
            : node.getKind().name().replace('_', ' ');
    return SqlErrors.notModelled(parsed.positionOf(node), construct + " in this place");
  }

  private List<String> names(List<SqlNode> identifiers) {
    return identifiers.stream().map(parsed::nameOf).toList();
  }

  private static List<SqlNode> identifiers(List<String> names, SqlParserPos pos) {
    return names.stream().<SqlNode>map(name -> new SqlIdentifier(name, pos)).toList();
  }
}

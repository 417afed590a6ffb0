package io.plansim.internal.sql.bind;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.ExprTypes;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Lowers the queries and FROM clauses of a converted statement. */
final class RelLowering {
  private static final Limit SUBQUERIES =
      new Limit("subqueries in the expressions of one SQL query", 500);

  /** A subquery, and the columns from outside that it reads. */
  record Nested(Block block, List<Integer> correlation) {}

  final Binding binding;
  final ColumnTable columns = new ColumnTable();

  private final IdentityHashMap<Marker, List<Integer>> itemColumns = new IdentityHashMap<>();
  private BitSet outerColumns = new BitSet();
  private int subqueries;

  RelLowering(Binding binding) {
    this.binding = binding;
  }

  LogicalQuery query(Marker query) {
    return new LogicalQuery(block(query, Block.Role.OUTERMOST), columns.all());
  }

  Nested subquery(Marker query) {
    SUBQUERIES.check(++subqueries, binding.position(query.written));
    BitSet enclosing = outerColumns;
    int firstOwn = columns.all().size();
    outerColumns = new BitSet();
    Block block = block(query, Block.Role.SUBQUERY);
    BitSet correlation = outerColumns.get(0, firstOwn);
    enclosing.or(correlation);
    outerColumns = enclosing;
    return new Nested(block, correlation.stream().boxed().toList());
  }

  Expr outerColumn(Operators.OuterColumn column) {
    int id = requireNonNull(itemColumns.get(column.item)).get(column.field);
    outerColumns.set(id);
    return new ColumnRef(id);
  }

  /** Lowers a FROM item or a join of them. */
  Flow from(Marker marker) {
    if (marker.written instanceof SqlJoin join) {
      return join((LogicalJoin) marker.getInput(), join);
    }
    Binding.FromItem item = requireNonNull(binding.fromItems.get(marker.written));
    Flow flow;
    if (item.table() != null) {
      flow = new Flow(columns.scan(item.table(), item.alias(), item.position()));
    } else if (item.role() == null) {
      flow = new Flow(setOperation((Marker) marker.getInput()));
      flow.projected = true;
    } else {
      flow =
          new Flow(
              block(
                  (Marker) marker.getInput(),
                  item.role(),
                  item.alias(),
                  item.definition(),
                  marker.names));
    }
    itemColumns.put(marker, flow.node.columns());
    return flow;
  }

  private Block block(Marker query, Block.Role role) {
    return block(query, role, "", "", query.names);
  }

  private Block block(
      Marker query, Block.Role role, String alias, String definition, List<String> names) {
    Position position = binding.position(query.written);
    LogicalNode body;
    List<Integer> ids;
    if (query.written instanceof SqlSelect select) {
      Flow flow = new SelectLowering(this, select).lower(query.getInput());
      Integer rows = binding.valuesRows.get(select);
      if (rows == null) {
        ids = flow.project(columns, position);
        body = flow.node;
      } else {
        ids =
            flow.fields.stream().map(field -> columns.add("value", columns.typeOf(field))).toList();
        body = new Values(ids, rows, position);
      }
    } else {
      body = setOperation(query);
      ids = body.columns();
    }
    List<String> visible = new ArrayList<>(ids.size());
    for (int i = 0; i < ids.size(); i++) {
      columns.rename(ids.get(i), names.get(i));
      visible.add(
          ColumnTable.isMadeUp(names.get(i)) ? columns.all().get(ids.get(i)).name() : names.get(i));
    }
    return new Block(body, role, alias, definition, ids, visible, position);
  }

  private SetOperation setOperation(Marker marker) {
    List<LogicalNode> branches = new ArrayList<>();
    addBranches(marker, marker.written.getParserPosition(), branches);
    List<List<Integer>> branchColumns = branches.stream().map(LogicalNode::columns).toList();
    List<Integer> ids = new ArrayList<>();
    for (int i = 0; i < marker.names.size(); i++) {
      ColumnType type = ColumnType.ANY;
      for (List<Integer> branch : branchColumns) {
        type = ExprTypes.common(type, columns.all().get(branch.get(i)).type());
      }
      ids.add(columns.add(((Block) branches.get(0)).names().get(i), type));
    }
    SqlSetOperator operator = (SqlSetOperator) ((SqlCall) marker.written).getOperator();
    SetOperation.Kind kind = SetOperation.Kind.valueOf(operator.getKind().name());
    return new SetOperation(
        kind, operator.isAll(), branches, ids, binding.position(marker.written));
  }

  @SuppressWarnings("ReferenceEquality") // The links of one chain share the very same position.
  private void addBranches(Marker marker, SqlParserPos chain, List<LogicalNode> branches) {
    if (marker.written.getParserPosition() == chain) {
      marker.getInput().getInputs().forEach(input -> addBranches((Marker) input, chain, branches));
    } else {
      branches.add(block(marker, Block.Role.BRANCH));
    }
  }

  private Flow join(LogicalJoin rel, SqlJoin written) {
    Flow left = from((Marker) rel.getLeft());
    Flow right = from((Marker) rel.getRight());
    List<Expr> fields = new ArrayList<>(left.fields);
    fields.addAll(right.fields);
    Expr condition = ExpressionLowering.ofJoin(this, left, right, fields).lower(rel.getCondition());
    JoinKind kind =
        written.getJoinType() == JoinType.COMMA
            ? JoinKind.CROSS
            : JoinKind.valueOf(written.getJoinType().name());
    left.node =
        new Join(
            left.node,
            right.node,
            kind,
            condition,
            syntax(written),
            Join.Modifiers.NONE,
            -1,
            binding.position(written));
    left.fields = fields;
    return left;
  }

  private static Join.Syntax syntax(SqlJoin join) {
    if (join.isNatural() || join.getConditionType() == JoinConditionType.USING) {
      return Join.Syntax.USING;
    }
    return join.getJoinType() == JoinType.COMMA ? Join.Syntax.COMMA : Join.Syntax.JOIN;
  }
}

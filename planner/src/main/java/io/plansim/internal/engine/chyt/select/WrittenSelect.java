package io.plansim.internal.engine.chyt.select;

import io.plansim.internal.engine.chyt.select.Clauses.Grouping;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.logical.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The clauses of one SELECT, taken out of the logical tree. */
final class WrittenSelect {
  /** The whole FROM clause, and the first of its sources. */
  final LogicalNode from;

  final LogicalNode leftmost;

  /** In written order. */
  final List<Join> joins = new ArrayList<>();

  private final Block block;

  /** From FROM upwards. */
  private final List<LogicalNode> operators = new ArrayList<>();

  WrittenSelect(Block block) {
    this.block = block;
    LogicalNode node = block.input();
    while (node instanceof Subquery
        || (node instanceof LogicalNode.Unary && !(node instanceof Block))) {
      operators.add(node);
      node = node.inputs().get(0);
    }
    from = node;
    while (node instanceof Join join) {
      joins.add(join);
      node = join.left();
    }
    leftmost = node;
    Collections.reverse(operators);
    Collections.reverse(joins);
  }

  <T> List<T> all(Class<T> type) {
    return operators.stream().filter(type::isInstance).map(type::cast).toList();
  }

  Optional<Aggregate> aggregate() {
    return all(Aggregate.class).stream().findFirst();
  }

  /** The operator that gives the rows after FROM and WHERE. */
  LogicalNode joined() {
    List<Subquery> filtering =
        all(Subquery.class).stream().filter(in -> in.clause() == Clause.WHERE).toList();
    return filtering.isEmpty() ? from : filtering.get(filtering.size() - 1);
  }

  Expr where() {
    return Expr.and(
        all(Filter.class).stream()
            .filter(filter -> filter.clause() == Clause.WHERE)
            .map(Filter::condition)
            .toList());
  }

  /** Takes the sort key that can be cut by. */
  Clauses clauses(List<String> key, LogicalQuery query) {
    List<Grouping> groupings = new ArrayList<>();
    List<String> ending = new ArrayList<>();
    for (LogicalNode operator : operators) {
      if (operator instanceof Aggregate group && !group.keys().isEmpty()) {
        groupings.add(grouping("GROUP BY", group.keyIds(), key));
      } else if (operator instanceof Distinct) {
        groupings.add(grouping("DISTINCT", block.columns(), key));
      } else if (operator instanceof RowLimit limit && !limit.by().isEmpty()) {
        List<Integer> ids =
            limit.by().stream().flatMap(by -> by.columns().stream().boxed()).toList();
        groupings.add(grouping("LIMIT BY", ids, key));
      } else if (operator instanceof RowLimit || operator instanceof Sort) {
        ending.add(operator instanceof Sort ? "ORDER BY" : "LIMIT");
      }
    }
    return new Clauses(
        needsAllRows(),
        List.copyOf(groupings),
        List.copyOf(ending),
        all(Sort.class).stream().flatMap(sort -> query.orderOf(sort).stream()).toList(),
        String.join(", ", key));
  }

  private String needsAllRows() {
    if (aggregate().filter(Aggregate::withTotals).isPresent()) {
      return "WITH TOTALS";
    }
    if (aggregate().filter(Aggregate::hasGroupingSets).isPresent()) {
      return "a grouping by several sets";
    }
    if (!all(Window.class).isEmpty()) {
      return "a window function";
    }
    return aggregate().filter(group -> group.keys().isEmpty()).isPresent()
        ? "an aggregate without GROUP BY"
        : "";
  }

  /** CHYT compares bare names, so a right side's column counts for the left one of its name. */
  private Grouping grouping(String clause, List<Integer> ids, List<String> key) {
    Set<String> names = ids.stream().map(id -> nameIn(from, id)).collect(Collectors.toSet());
    return new Grouping(clause, (int) key.stream().takeWhile(names::contains).count());
  }

  /** The name that a source gives a column; empty if the column is not one of its own. */
  static String nameIn(LogicalNode source, int id) {
    if (source instanceof Join join) {
      String name = nameIn(join.right(), id);
      return name.isEmpty() ? nameIn(join.left(), id) : name;
    }
    if (source instanceof Scan scan) {
      return scan.provides(id) ? scan.column(id).name() : "";
    }
    int place = source.columns().indexOf(id);
    return source instanceof Block derived && place >= 0 ? derived.names().get(place) : "";
  }
}

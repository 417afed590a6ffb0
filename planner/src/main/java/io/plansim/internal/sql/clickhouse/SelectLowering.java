package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.clickhouse.Lowering.Lowered;
import io.plansim.internal.sql.clickhouse.Syntax.Constant;
import io.plansim.internal.sql.clickhouse.Syntax.GroupBy;
import io.plansim.internal.sql.clickhouse.Syntax.Name;
import io.plansim.internal.sql.clickhouse.Syntax.OrderItem;
import io.plansim.internal.sql.clickhouse.Syntax.Select;
import io.plansim.internal.sql.clickhouse.Syntax.Star;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Lowers the clauses of one SELECT. */
final class SelectLowering {
  /** A column of the result. Calcite's nodes are mutable, so each use builds its own. */
  private record Item(String name, Position at, Supplier<SqlNode> node) {}

  private final Lowering lowering;
  private final Select select;
  private final Scope scope;
  private final TermLowering terms;
  private final List<Item> items = new ArrayList<>();
  private final Set<String> names = new LinkedHashSet<>();

  SelectLowering(Lowering lowering, Select select, Definitions definitions, @Nullable Scope outer) {
    this.lowering = lowering;
    this.select = select;
    this.scope = new Scope(select, definitions, outer);
    this.terms = new TermLowering(lowering, scope);
  }

  Lowered lower() {
    List<SqlNode> filters = new ArrayList<>();
    SqlNode from =
        select.from() == null
            ? null
            : new FromLowering(lowering, scope, terms).lower(select.from(), filters);
    select.items().forEach(this::addItems);
    if (items.isEmpty()) {
      throw new InputException(select.at(), "this SELECT is left with no column");
    }
    select.filters().forEach(filter -> filters.add(terms.lower(filter)));
    noteEnding();
    Position at = select.at();
    SqlSelect lowered =
        Nodes.select(
            at,
            select.distinct(),
            items.stream()
                .map(item -> Nodes.as(item.node().get(), item.name(), item.at()))
                .toList(),
            from);
    lowered.setWhere(filters.isEmpty() ? null : Nodes.and(filters));
    lowered.setGroupBy(select.groupBy() == null ? null : groupBy(select.groupBy()));
    lowered.setHaving(select.having() == null ? null : terms.lower(select.having()));
    lowered.setQualify(select.qualify() == null ? null : terms.lower(select.qualify()));
    lowered.setOrderBy(orderBy());
    return new Lowered(lowered, List.copyOf(names));
  }

  private void addItems(Term term) {
    if (term instanceof Star star) {
      expand(star);
      return;
    }
    String written = term.at().text();
    String name = term instanceof Syntax.Aliased aliased ? aliased.alias() : written;
    if (term instanceof Name column) {
      written = String.join(".", column.parts());
      name = Scope.column(column.parts(), scope.relations).map(Scope.Column::name).orElse(written);
    }
    add(name, written, term.at(), () -> terms.lower(term));
  }

  /** A second column of one name is known by its qualified name, as in ClickHouse. */
  private void add(String name, String qualified, Position at, Supplier<SqlNode> node) {
    String unique = names.contains(name) ? qualified : name;
    while (!names.add(unique)) {
      unique = name + "#" + items.size() + unique.length();
    }
    items.add(new Item(unique, at, node));
  }

  private void expand(Star star) {
    for (Scope.Column column : scope.columnsOf(star)) {
      Term replacement = star.replace().get(column.name());
      add(
          column.name(),
          column.qualifiedName(),
          star.at(),
          () -> replacement == null ? terms.column(column, star.at()) : terms.lower(replacement));
    }
  }

  private SqlNodeList groupBy(GroupBy groupBy) {
    Position at = groupBy.at();
    List<SqlNode> keys = groupBy.sets().isEmpty() ? List.of() : keys(groupBy.sets().get(0));
    return Nodes.list(
        switch (groupBy.form()) {
          case PLAIN -> keys;
          case ALL -> unaggregatedItems();
          case ROLLUP -> Nodes.grouping(SqlStdOperatorTable.ROLLUP, keys, at);
          case CUBE -> Nodes.grouping(SqlStdOperatorTable.CUBE, keys, at);
          case SETS ->
              Nodes.grouping(
                  SqlStdOperatorTable.GROUPING_SETS,
                  groupBy.sets().stream().map(set -> Nodes.groupingSet(keys(set), at)).toList(),
                  at);
        },
        at);
  }

  /** Constant keys group nothing, and Calcite would take them for positions. */
  private List<SqlNode> keys(List<Term> written) {
    return written.stream().map(this::key).filter(key -> !(key instanceof SqlLiteral)).toList();
  }

  /** A key of GROUP BY, ORDER BY or LIMIT BY, where a number is a place in the select list. */
  private SqlNode key(Term term) {
    if (!(term instanceof Constant constant && constant.value() instanceof BigDecimal place)) {
      return terms.lower(term);
    }
    if (place.doubleValue() < 1 || place.doubleValue() > items.size()) {
      throw new InputException(
          term.at(), "the select list has no column number " + term.at().text());
    }
    return items.get(place.intValue() - 1).node().get();
  }

  private List<SqlNode> unaggregatedItems() {
    List<SqlNode> keys = new ArrayList<>();
    items.forEach(item -> addUnaggregated(item.node().get(), keys));
    return keys;
  }

  private static void addUnaggregated(SqlNode node, List<SqlNode> keys) {
    if (!Nodes.contains(node, Nodes::isAggregate)) {
      if (Nodes.contains(node, SqlIdentifier.class::isInstance)) {
        keys.add(node);
      }
    } else if (!Nodes.isAggregate(node)) {
      Nodes.operands(node).forEach(operand -> addUnaggregated(operand, keys));
    }
  }

  private @Nullable SqlNodeList orderBy() {
    List<SqlNode> order = new ArrayList<>();
    for (OrderItem item : select.ending().orderBy()) {
      boolean all = item.term() instanceof Name name && name.at().text().equalsIgnoreCase("ALL");
      (all ? items.stream().map(each -> each.node().get()) : Stream.of(key(item.term())))
          .filter(key -> !(key instanceof SqlLiteral))
          .forEach(key -> order.add(Nodes.directed(key, item.descending())));
    }
    Syntax.LimitBy limitBy = select.ending().limitBy();
    for (Term key : limitBy == null ? List.<Term>of() : limitBy.keys()) {
      order.add(Nodes.call(Op.FUNCTION, Annotations.LIMIT_BY_KEY, List.of(key(key)), key.at()));
    }
    List<OrderItem> written = select.ending().orderBy();
    Position at = written.isEmpty() ? select.at() : written.get(0).term().at();
    return order.isEmpty() ? null : Nodes.list(order, at);
  }

  private void noteEnding() {
    Syntax.Ending ending = select.ending();
    Constants constants = new Constants(scope.definitions);
    lowering.annotations.endings.put(
        select.at(),
        new Annotations.Ending(
            select.groupBy() != null && select.groupBy().totals(),
            ending.limitBy() == null ? -1 : constants.rows(ending.limitBy().count(), "a LIMIT"),
            ending.limit() == null ? -1 : constants.rows(ending.limit(), "a LIMIT"),
            ending.offset() == null ? 0 : constants.rows(ending.offset(), "an OFFSET"),
            ending.withTies()));
  }
}

package io.plansim.internal.engine.tajo.rewrite;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.tajo.rewrite.JoinGraph.Item;
import io.plansim.internal.engine.tajo.rewrite.JoinGraph.Link;
import io.plansim.internal.engine.tajo.rewrite.JoinGraph.Place;
import io.plansim.internal.engine.tajo.rewrite.JoinGraph.Predicate;
import io.plansim.internal.engine.tajo.rewrite.Rewriter.Computed;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.logical.analysis.Predicates;
import io.plansim.internal.sql.SqlErrors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Deals the terms of one SELECT's WHERE and ON clauses out to its tables and joins. */
final class FromClause {
  static final Limit ITEMS = new Limit("tables and subqueries in one FROM clause for Tajo", 200);

  private final Rewriter rewriter;
  private final LogicalNode from;
  private final List<Computed> computed;
  private final List<Subquery> subqueries = new ArrayList<>();
  private final List<Expr> where = new ArrayList<>();
  private final List<LogicalNode> written = new ArrayList<>();
  private final Map<Integer, Integer> itemByColumn = new HashMap<>();
  private final List<Item> items = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private final List<Predicate> predicates = new ArrayList<>();
  private final List<Expr> inequalities = new ArrayList<>();
  private boolean hasOuterJoin;

  /** Takes a FROM clause, perhaps under its WHERE clause and that one's IN subqueries. */
  FromClause(Rewriter rewriter, LogicalNode top, List<Computed> computed) {
    this.rewriter = rewriter;
    this.computed = new ArrayList<>(computed);
    this.from = takeWhereClause(top);
    addItems(from);
    ITEMS.check((long) written.size() + subqueries.size(), top.position());
  }

  private LogicalNode takeWhereClause(LogicalNode node) {
    if (node instanceof Subquery subquery) {
      if (!subquery.filters()) {
        throw SqlErrors.notModelled(
            subquery.position(),
            "an IN subquery under OR or NOT, which Tajo plans as if it were under AND");
      }
      subqueries.add(0, subquery);
      return takeWhereClause(subquery.input());
    }
    if (node instanceof Filter filter) {
      where.addAll(rewriter.termsOf(filter));
      if (subqueries.isEmpty()) {
        computed.add(new Computed(filter.condition(), Costs.widthOf(ColumnType.BOOL)));
      }
      return takeWhereClause(filter.input());
    }
    return node;
  }

  private void addItems(LogicalNode node) {
    if (node instanceof Join join) {
      hasOuterJoin |= join.kind().isOuter();
      addItems(join.left());
      addItems(join.right());
    } else {
      node.columns().forEach(column -> itemByColumn.put(column, written.size()));
      written.add(node);
    }
  }

  /** Takes the filters that come from outside this SELECT too. */
  Unordered rewrite(List<Expr> outerFilters) {
    Set<Expr> terms = new LinkedHashSet<>(where);
    terms.addAll(outerFilters);
    if (written.size() == 1 && subqueries.isEmpty()) {
      return rewriter.rewriteItem(from, List.copyOf(terms));
    }
    List<Expr> unplaced = place(from, List.copyOf(terms));
    for (Expr term : unplaced) {
      if (isJoinPredicate(term)) {
        predicates.add(predicate(term, Place.FILTER, from.position()));
      }
    }
    subqueries.forEach(this::addSemiJoin);
    JoinGraph graph =
        new JoinGraph(
            List.copyOf(items), List.copyOf(links), List.copyOf(predicates), from.position());
    if (graph.mixesOnlyFullAndInnerJoins()) {
      rewriter.warnOfDefect(
          "Tajo can plan a FULL JOIN as an inner join when the other joins of its SELECT are inner;"
              + " put those in a derived table",
          from.position());
    }
    return Rewriter.filter(unplaced, from, Rewriter.filter(inequalities, from, graph));
  }

  /** Moves terms down into a part of the FROM clause, and returns those that found no place. */
  private List<Expr> place(LogicalNode node, List<Expr> terms) {
    if (node instanceof Join join) {
      return placeInJoin(join, terms);
    }
    List<Expr> filters = new ArrayList<>();
    List<Expr> unplaced = new ArrayList<>();
    terms.forEach(term -> (staysAboveOuterJoins(term) ? unplaced : filters).add(term));
    addItem(node, rewriter.rewriteItem(node, filters));
    return unplaced;
  }

  private List<Expr> placeInJoin(Join join, List<Expr> fromAbove) {
    List<Expr> on = rewriter.termsOf(join);
    Set<Expr> terms = new LinkedHashSet<>(fromAbove);
    terms.addAll(on);
    int firstLeft = items.size();
    int firstRight = firstLeft + countItems(join.left());
    int end = firstRight + countItems(join.right());
    List<Expr> toLeft = new ArrayList<>();
    List<Expr> toRight = new ArrayList<>();
    List<Expr> staying = new ArrayList<>();
    for (Expr term : terms) {
      BitSet read = itemsReadBy(term);
      if (comparesTwoItems(term) && !term.is(Op.EQ)) {
        inequalities.add(term);
      } else if (isHeldBy(
          join.kind(), on.contains(term), read.get(firstLeft), read.get(firstRight))) {
        staying.add(term);
      } else if (read.length() <= firstRight) {
        toLeft.add(term);
      } else {
        (read.nextSetBit(0) >= firstRight && read.length() <= end ? toRight : staying).add(term);
      }
    }
    staying.addAll(place(join.left(), toLeft));
    staying.addAll(place(join.right(), toRight));

    JoinKind kind = join.kind().isOuter() ? join.kind() : JoinKind.INNER;
    Link link = new Link(firstRight - 1, firstRight, kind, new ArrayList<>(), join.position());
    List<Expr> unplaced = new ArrayList<>();
    for (Expr term : staying) {
      if (kind.isOuter() ? !on.contains(term) : !isJoinPredicate(term)) {
        unplaced.add(term);
      } else if (isJoinPredicate(term)) {
        Predicate predicate = predicate(term, Place.LINK, join.position());
        predicates.add(
            link.connects(predicate) ? predicate : predicate(term, Place.JOIN, join.position()));
      } else {
        link.otherTerms().add(term);
      }
    }
    links.add(link);
    return unplaced;
  }

  /**
   * An outer join holds back ON terms on its preserved side, and other terms on its null-supplying
   * side. Tajo looks only at the first item of each side.
   */
  private static boolean isHeldBy(
      JoinKind kind, boolean isOnTerm, boolean readsLeft, boolean readsRight) {
    return switch (kind) {
      case LEFT -> isOnTerm ? readsLeft : readsRight;
      case RIGHT -> isOnTerm ? readsRight : readsLeft;
      case FULL -> readsLeft || readsRight;
      default -> false;
    };
  }

  private void addSemiJoin(Subquery subquery) {
    Block block = (Block) subquery.query();
    Expr operand = subquery.operands().get(0);
    int tested = itemsReadBy(operand).nextSetBit(0);
    int added = items.size();
    addItem(block, rewriter.rewriteInSubquery(block));
    JoinKind kind = subquery.kind() == Subquery.Kind.IN ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
    links.add(new Link(tested, added, kind, List.of(), subquery.position()));
    Expr equality = Expr.call(Op.EQ, operand, new Expr.ColumnRef(block.columns().get(0)));
    predicates.add(new Predicate(equality, tested, added, Place.LINK, subquery.position()));
  }

  private void addItem(LogicalNode node, Unordered rewritten) {
    BitSet columns = node.columnSet();
    int width = node.columns().stream().mapToInt(rewriter::widthOf).sum();
    for (Computed extra : computed) {
      boolean evaluatedHere =
          Predicates.readsOnly(extra.expr(), columns) && !staysAboveOuterJoins(extra.expr());
      width += evaluatedHere && !extra.expr().columns().isEmpty() ? extra.width() : 0;
    }
    String name = rewriter.nameOf(node);
    items.add(new Item(rewritten, name, node instanceof Scan scan ? scan.alias() : name, width));
  }

  private Predicate predicate(Expr term, Place place, Position position) {
    BitSet read = itemsReadBy(term);
    return new Predicate(term, read.nextSetBit(0), read.length() - 1, place, position);
  }

  private boolean isJoinPredicate(Expr term) {
    return term.is(Op.EQ) && comparesTwoItems(term);
  }

  /** Each side may be any function of exactly one column. */
  private boolean comparesTwoItems(Expr term) {
    return term instanceof Expr.Call call
        && call.op().isComparison()
        && call.arg(0).columns().cardinality() == 1
        && call.arg(1).columns().cardinality() == 1
        && itemsReadBy(term).cardinality() == 2;
  }

  /** What turns NULL into a value is evaluated after the joins, if any of them is outer. */
  private boolean staysAboveOuterJoins(Expr expr) {
    return hasOuterJoin
        && expr.hasCall(
            call ->
                switch (call.op()) {
                  case CASE, COALESCE, IS_NULL, IS_NOT_NULL -> true;
                  default -> false;
                });
  }

  private BitSet itemsReadBy(Expr expr) {
    BitSet read = new BitSet();
    expr.columns().stream()
        .forEach(column -> read.set(Objects.requireNonNull(itemByColumn.get(column))));
    return read;
  }

  private static int countItems(LogicalNode node) {
    return node instanceof Join join ? countItems(join.left()) + countItems(join.right()) : 1;
  }
}

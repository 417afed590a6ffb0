package io.plansim.internal.engine.clickhouse.rewrite;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.logical.rewrite.PushedTerms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Joins a comma list along the equalities in WHERE ({@code CrossToInnerJoinPass}). Next comes the
 * first-written table that has an equality with one already joined. What is left are products.
 */
final class CommaJoins {
  private final List<LogicalNode> tables = new ArrayList<>();
  private final List<Join> commas = new ArrayList<>();
  private final PushedTerms where;

  private CommaJoins(Expr condition) {
    this.where = PushedTerms.of(List.of(condition));
  }

  static LogicalNode apply(LogicalNode root) {
    return root.rewrite(
        node -> {
          if (!(node instanceof Filter filter && filter.clause() == Clause.WHERE)) {
            return node;
          }
          CommaJoins joins = new CommaJoins(filter.condition());
          LogicalNode from = joins.below(filter.input());
          return joins.commas.isEmpty()
              ? node
              : joins.where.all().isEmpty()
                  ? from
                  : new Filter(from, Expr.and(joins.where.all()), Clause.WHERE, filter.position());
        });
  }

  /** PREWHERE and subqueries stand between WHERE and FROM. */
  private LogicalNode below(LogicalNode node) {
    if (node instanceof Filter filter) {
      return filter.withInput(below(filter.input()));
    }
    if (node instanceof Subquery subquery) {
      return subquery.withInputs(List.of(below(subquery.input()), subquery.query()));
    }
    LogicalNode first = node;
    for (; first instanceof Join comma && comma.kind() == JoinKind.CROSS; first = comma.left()) {
      commas.add(0, comma);
      tables.add(0, comma.right());
    }
    tables.add(0, first);
    return commas.isEmpty() ? node : joined();
  }

  private LogicalNode joined() {
    Map<Integer, Integer> tableOfColumn = new HashMap<>();
    for (int i = 0; i < tables.size(); i++) {
      for (int id : tables.get(i).columns()) {
        tableOfColumn.put(id, i);
      }
    }
    // For each table, its equalities with each other one.
    Map<Integer, Map<Integer, List<Expr>>> links = new HashMap<>();
    for (Expr term : where.take(each -> !linked(each, tableOfColumn).isEmpty())) {
      List<Integer> ends = linked(term, tableOfColumn);
      for (int end = 0; end < 2; end++) {
        links
            .computeIfAbsent(ends.get(end), any -> new TreeMap<>())
            .computeIfAbsent(ends.get(1 - end), any -> new ArrayList<>())
            .add(term);
      }
    }
    // The other equalities go last, which sways the estimates.
    where.with(where.take(term -> !links.isEmpty() && term.is(Op.EQ)));
    BitSet done = new BitSet();
    LogicalNode product = chain(0, links, done);
    for (int next = done.nextClearBit(0); next < tables.size(); next = done.nextClearBit(0)) {
      product = commas.get(next - 1).withSides(product, chain(next, links, done));
    }
    return product;
  }

  /** The inner joins of all the tables that one is linked with. */
  private LogicalNode chain(int start, Map<Integer, Map<Integer, List<Expr>>> links, BitSet done) {
    LogicalNode joined = tables.get(start);
    NavigableSet<Integer> reached = new TreeSet<>(List.of(start));
    for (Integer next = reached.pollFirst(); next != null; next = reached.pollFirst()) {
      done.set(next);
      List<Expr> keys = new ArrayList<>();
      links
          .getOrDefault(next, Map.of())
          .forEach(
              (other, terms) -> {
                if (done.get(other)) {
                  keys.addAll(terms);
                } else {
                  reached.add(other);
                }
              });
      joined =
          next == start
              ? joined
              : commas.get(next - 1).withSides(joined, tables.get(next)).on(keys);
    }
    return joined;
  }

  /** The two tables that an equality compares; empty for any other term. */
  private static List<Integer> linked(Expr term, Map<Integer, Integer> tableOfColumn) {
    List<Integer> ends = new ArrayList<>();
    for (Expr side : term.is(Op.EQ) ? ((Call) term).args() : List.<Expr>of()) {
      int[] read =
          side.columns().stream()
              .map(id -> tableOfColumn.getOrDefault(id, -1))
              .distinct()
              .toArray();
      if (read.length == 1 && read[0] >= 0 && !ends.contains(read[0])) {
        ends.add(read[0]);
      }
    }
    return ends.size() == 2 ? ends : List.of();
  }
}

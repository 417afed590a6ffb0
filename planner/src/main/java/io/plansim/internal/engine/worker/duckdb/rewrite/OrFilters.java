package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.analysis.Predicates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** Derives from an OR the weaker filters on one table or one column that can be pushed down. */
final class OrFilters {
  private final Map<Integer, Integer> tableOfColumn = new HashMap<>();

  OrFilters(LogicalNode root) {
    for (Scan scan : root.all(Scan.class)) {
      scan.columns().forEach(id -> tableOfColumn.put(id, scan.firstColumn()));
    }
  }

  Expr extend(Expr condition) {
    List<Expr> terms = new ArrayList<>();
    for (Expr written : condition.conjuncts()) {
      Expr factored = written.is(Op.OR) ? Predicates.factorOr(written) : written;
      terms.addAll(factored.conjuncts());
      // What is left of an OR once its common terms are taken out is not looked at again.
      if (factored.is(Op.OR) && factored.columns().cardinality() > 1) {
        List<Expr> byTable = byTable(factored.disjuncts());
        terms.addAll(byTable.isEmpty() ? byColumn(factored.disjuncts()) : byTable);
      }
    }
    return Expr.and(terms);
  }

  private List<Expr> byTable(List<Expr> branches) {
    boolean spansTables =
        branches.stream()
            .anyMatch(branch -> branch.is(Op.AND) && onlyOwner(branch, this::tableOf) < 0);
    if (!spansTables) {
      return List.of();
    }
    return inEveryBranch(branches, this::tableOf).stream()
        .map(perBranch -> Expr.or(perBranch.stream().map(Expr::and).toList()))
        .toList();
  }

  private static List<Expr> byColumn(List<Expr> branches) {
    return inEveryBranch(branches, id -> id).stream()
        .map(perBranch -> Expr.or(perBranch.stream().flatMap(List::stream).distinct().toList()))
        .toList();
  }

  /** For each owner that every branch restricts, the terms of each branch that read only it. */
  private static List<List<List<Expr>>> inEveryBranch(List<Expr> branches, IntUnaryOperator owner) {
    Map<Integer, List<List<Expr>>> byOwner = new TreeMap<>();
    for (Expr branch : branches) {
      branch.conjuncts().stream()
          .collect(Collectors.groupingBy(term -> onlyOwner(term, owner)))
          .forEach((key, terms) -> byOwner.computeIfAbsent(key, k -> new ArrayList<>()).add(terms));
    }
    byOwner.remove(-1);
    return byOwner.values().stream().filter(found -> found.size() == branches.size()).toList();
  }

  private static int onlyOwner(Expr term, IntUnaryOperator owner) {
    int[] owners = term.columns().stream().map(owner).distinct().toArray();
    return owners.length == 1 ? owners[0] : -1;
  }

  private int tableOf(int column) {
    return tableOfColumn.getOrDefault(column, column);
  }
}

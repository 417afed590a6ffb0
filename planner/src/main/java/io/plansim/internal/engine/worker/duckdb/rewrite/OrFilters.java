package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.engine.worker.duckdb.release.Novelty;
import io.plansim.internal.engine.worker.duckdb.release.Rules;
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
  private final IntUnaryOperator tableOf;
  private final boolean looksAgain;

  private OrFilters(IntUnaryOperator tableOf, Rules rules) {
    this.looksAgain = rules.has(Novelty.EARLIER_FILTERS);
    this.tableOf = tableOf;
  }

  static OrFilters ofOneTable(Rules rules) {
    return new OrFilters(column -> 0, rules);
  }

  static OrFilters of(LogicalNode root, Rules rules) {
    Map<Integer, Integer> tableOfColumn = new HashMap<>();
    for (Scan scan : root.all(Scan.class)) {
      scan.columns().forEach(id -> tableOfColumn.put(id, scan.firstColumn()));
    }
    return new OrFilters(column -> tableOfColumn.getOrDefault(column, column), rules);
  }

  Expr extend(Expr condition) {
    List<Expr> terms = new ArrayList<>();
    for (Expr written : condition.conjuncts()) {
      Expr factored = written.is(Op.OR) ? Predicates.factorOr(written) : written;
      factored.conjuncts().forEach(term -> terms.add(Expr.or(term.disjuncts())));
      // Version 1.5 does not look again at what is left of an OR once its common terms are out.
      for (Expr rest : looksAgain ? factored.conjuncts() : List.of(factored)) {
        terms.addAll(derived(rest));
      }
    }
    return Expr.and(terms);
  }

  private List<Expr> derived(Expr term) {
    if (!term.is(Op.OR) || term.columns().cardinality() <= 1) {
      return List.of();
    }
    List<Expr> byTable = byTable(term.disjuncts());
    if (byTable.isEmpty()) {
      return byColumn(term.disjuncts());
    }
    List<Expr> all = new ArrayList<>(byTable);
    byTable.forEach(ofTable -> all.addAll(derived(ofTable)));
    return all;
  }

  private List<Expr> byTable(List<Expr> branches) {
    boolean spansTables =
        branches.stream().anyMatch(branch -> branch.is(Op.AND) && onlyOwner(branch, tableOf) < 0);
    if (!spansTables) {
      return List.of();
    }
    return inEveryBranch(branches, tableOf).stream()
        .map(perBranch -> inPairs(perBranch.stream().map(Expr::and).toList()))
        .toList();
  }

  private static List<Expr> byColumn(List<Expr> branches) {
    return inEveryBranch(branches, id -> id).stream()
        .map(perBranch -> inPairs(perBranch.stream().flatMap(List::stream).distinct().toList()))
        .toList();
  }

  /** A rewrite adds one choice at a time, so a reader does not know three for a list of choices. */
  static Expr inPairs(List<Expr> choices) {
    int last = choices.size() - 1;
    return last < 2
        ? Expr.or(choices)
        : Expr.call(Op.OR, Expr.or(choices.subList(0, last)), choices.get(last));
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
}

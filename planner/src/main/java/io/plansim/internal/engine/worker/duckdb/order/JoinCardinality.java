package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.engine.worker.duckdb.order.JoinGraph.Link;
import io.plansim.internal.engine.worker.duckdb.order.JoinGraph.Place;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * DuckDB's estimate of a set of joined relations: the product of their rows, divided along a
 * spanning tree of their conditions by the number of values in each condition's columns.
 */
final class JoinCardinality {
  private static final double SEMI_JOIN_DIVISOR = 5;
  private static final double INEQUALITY_EXPONENT = 2.0 / 3.0;

  /** Columns that conditions tie together, of whatever operator. They share a number of values. */
  record Domain(Set<Place> columns, List<Link> links) {}

  /** A domain at one set of sizes: the largest counted figure, or else the smallest other. */
  private static final class Values {
    final Domain domain;
    long counted = -1;
    long guessed = Long.MAX_VALUE;

    Values(Domain domain) {
      this.domain = domain;
    }

    long number() {
      return counted >= 0 ? counted : guessed;
    }
  }

  /** Relations that the conditions so far connect, and those of them whose rows multiply. */
  private record Part(long relations, long multiplied, double divisor) {
    static Part of(long relations) {
      return new Part(relations, relations, 1);
    }

    boolean holds(long set) {
      return (set & ~relations) == 0;
    }
  }

  private final List<Belief> relations;
  private final List<Values> largestFirst = new ArrayList<>();

  JoinCardinality(List<Domain> domains, List<Belief> relations) {
    this.relations = relations;
    domains.forEach(domain -> largestFirst.add(new Values(domain)));
    // DuckDB sorts after each relation, and equal domains keep the order that this leaves.
    for (int relation = 0; relation < relations.size(); relation++) {
      for (Values values : largestFirst) {
        addCounts(values, relation);
      }
      largestFirst.sort((first, second) -> Long.compare(second.number(), first.number()));
    }
  }

  static List<Domain> domains(List<Link> links) {
    List<Domain> domains = new ArrayList<>();
    for (Link link : links) {
      if (link.left() == 0 || Long.bitCount(link.relations()) == 1) {
        continue;
      }
      List<Place> columns = List.of(link.leftColumn(), link.rightColumn());
      List<Domain> touched =
          domains.stream()
              .filter(known -> !Collections.disjoint(known.columns(), columns))
              .toList();
      Domain domain =
          touched.isEmpty() ? new Domain(new LinkedHashSet<>(), new ArrayList<>()) : touched.get(0);
      if (touched.isEmpty()) {
        domains.add(domain);
      } else if (touched.size() > 1) {
        // DuckDB merges the columns but forgets the second domain's conditions.
        domain.columns().addAll(touched.get(1).columns());
        domains.remove(touched.get(1));
      }
      domain.columns().addAll(columns);
      domain.links().add(link);
    }
    return domains;
  }

  private void addCounts(Values values, int relation) {
    List<Belief.Distinct> counts = relations.get(relation).counts();
    for (Place column : values.domain.columns()) {
      if (column.relation() == relation && column.index() >= 0 && column.index() < counts.size()) {
        Belief.Distinct count = counts.get(column.index());
        if (count.counted()) {
          values.counted = Math.max(values.counted, count.values());
        } else {
          values.guessed = Math.min(values.guessed, count.values());
        }
      }
    }
  }

  double rows(long set) {
    List<Part> parts = new ArrayList<>(2);
    Set<Long> spareCounts = new HashSet<>(0);
    for (Values values : largestFirst) {
      for (Link link : values.domain.links()) {
        if ((link.relations() & ~set) != 0) {
          continue;
        }
        if (parts.size() != 1 || parts.get(0).relations() != set) {
          connect(parts, link, values.number());
        } else if (values.counted >= 0) {
          spareCounts.add(values.counted);
        }
      }
    }
    if (parts.isEmpty() || parts.get(0).divisor() == 0) {
      return product(set);
    }
    // Of several parts, only the first one's conditions count.
    Part first = parts.get(0);
    return product(first.multiplied() | (set & ~first.relations()))
        / (first.divisor() * (1 + spareCounts.size()));
  }

  private static void connect(List<Part> parts, Link link, long values) {
    int first = touching(parts, link, 0);
    int second = first < 0 ? -1 : touching(parts, link, first + 1);
    if (first < 0) {
      parts.add(joined(Part.of(link.left()), Part.of(link.right()), link, values));
    } else if (second >= 0) {
      parts.set(first, joined(parts.get(first), parts.remove(second), link, values));
    } else if (!parts.get(first).holds(link.relations())) {
      Part known = parts.get(first);
      Part added = Part.of(known.holds(link.right()) ? link.left() : link.right());
      parts.set(first, joined(known, added, link, values));
    }
  }

  private static int touching(List<Part> parts, Link link, int from) {
    for (int i = from; i < parts.size(); i++) {
      if (parts.get(i).holds(link.left()) || parts.get(i).holds(link.right())) {
        return i;
      }
    }
    return -1;
  }

  private static Part joined(Part first, Part second, Link link, long values) {
    long both = first.relations() | second.relations();
    if (link.isSemiOrAnti()) {
      Part kept = (link.left() & ~both) == 0 && second.holds(link.right()) ? first : second;
      return new Part(both, kept.multiplied(), kept.divisor() * SEMI_JOIN_DIVISOR);
    }
    Expr term = link.terms().get(0);
    boolean isEquality = term.is(Op.EQ) || term.is(Op.NOT_DISTINCT);
    double divisor = isEquality ? (double) values : Math.pow((double) values, INEQUALITY_EXPONENT);
    return new Part(
        both,
        first.multiplied() | second.multiplied(),
        first.divisor() * second.divisor() * divisor);
  }

  private double product(long set) {
    double product = 1;
    for (long rest = set; rest != 0; rest &= rest - 1) {
      product *= (double) Math.max(1, relations.get(Long.numberOfTrailingZeros(rest)).rows());
    }
    return product;
  }
}

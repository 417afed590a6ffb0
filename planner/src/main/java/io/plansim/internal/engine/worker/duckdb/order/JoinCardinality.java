package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.engine.worker.duckdb.order.JoinDomains.Domain;
import io.plansim.internal.engine.worker.duckdb.order.JoinGraph.Link;
import io.plansim.internal.engine.worker.duckdb.order.JoinGraph.Place;
import io.plansim.internal.engine.worker.duckdb.scan.TableGuess;
import io.plansim.internal.engine.worker.duckdb.scan.ValueCount;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * DuckDB's estimate of a set of joined relations: the product of their rows, divided along a
 * spanning tree of their conditions by the number of values in each condition's columns.
 */
final class JoinCardinality {
  private static final double SEMI_JOIN_DIVISOR = 5;
  private static final double INEQUALITY_EXPONENT = 2.0 / 3.0;

  /** A composite key counts as unique in a table with up to this many rows for each value. */
  private static final double MOST_ROWS_A_VALUE = 8;

  /** A domain at one set of sizes. */
  private static final class Values {
    final Domain domain;
    ValueCount count = ValueCount.ofRows(Long.MAX_VALUE);

    Values(Domain domain) {
      this.domain = domain;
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

  private final JoinGraph graph;
  private final List<Belief> relations;
  private final Set<Long> compositeKeys;
  private final List<Values> largestFirst = new ArrayList<>();

  JoinCardinality(JoinGraph graph, List<Domain> domains, List<Belief> relations) {
    this.graph = graph;
    this.relations = relations;
    this.compositeKeys = graph.isWide ? JoinDomains.compositeKeys(domains) : Set.of();
    domains.forEach(domain -> largestFirst.add(new Values(domain)));
    // DuckDB sorts after each relation, and equal domains keep the order that this leaves.
    for (int relation = 0; relation < relations.size(); relation++) {
      for (Values values : largestFirst) {
        addCounts(values, relation);
      }
      largestFirst.sort(
          (first, second) -> Long.compare(second.count.values(), first.count.values()));
    }
  }

  private void addCounts(Values values, int relation) {
    for (Place column : values.domain.columns()) {
      if (column.relation() == relation) {
        Belief belief = relations.get(relation);
        ValueCount count =
            column.key().place() < 0 ? belief.orRows(column.key()) : belief.find(column.key());
        values.count = count == null ? values.count : values.count.with(count);
      }
    }
  }

  double rows(long set) {
    Walk walk = new Walk(set);
    for (Values values : largestFirst) {
      boolean isApplied = false;
      for (Link link : values.domain.links()) {
        if ((link.relations() & ~set) != 0) {
          continue;
        }
        if (!walk.isComplete()) {
          walk.connect(link, values);
          isApplied = values.domain.isClass();
        } else if (!isApplied && values.count.source() == ValueCount.Source.COUNTED) {
          walk.spare(link, values);
        }
      }
    }
    double rows = walk.rows();
    for (Link link : graph.isWide ? graph.links : List.<Link>of()) {
      if (link.terms().get(0).is(Op.OR)
          && Long.bitCount(link.relations()) > 1
          && (link.relations() & ~set) == 0) {
        rows *= TableGuess.FILTER_SHARE;
      }
    }
    return rows;
  }

  /** The spanning tree of one set, as it grows. */
  private final class Walk {
    private final long set;
    private final List<Part> parts = new ArrayList<>(2);
    private final Set<Long> spareCounts = new HashSet<>(0);
    private final Set<Long> seenKeys = new HashSet<>(0);
    private final Set<Long> uniqueKeys = new HashSet<>(0);

    Walk(long set) {
      this.set = set;
    }

    boolean isComplete() {
      return parts.size() == 1 && parts.get(0).relations() == set;
    }

    /** Each further count among the conditions that the tree has no room for adds to a divisor. */
    void spare(Link link, Values values) {
      boolean isCounted = values.domain.isClass() && uniqueKeys.contains(link.relations());
      if (link.kind() != JoinKind.LEFT && !isCounted) {
        spareCounts.add(values.count.values());
      }
    }

    void connect(Link link, Values values) {
      boolean byColumns = graph.isWide && !link.kind().isSemiOrAnti();
      long left = byColumns ? 1L << link.leftColumn().relation() : link.left();
      long right = byColumns ? 1L << link.rightColumn().relation() : link.right();
      double count = (double) values.count.values();
      if (byColumns && link.kind() == JoinKind.LEFT && isInCompositeKey(link)) {
        count = uniqueRows(left | right, count).orElse(count);
      }
      int first = touching(left, right, 0);
      int second = first < 0 ? -1 : touching(left, right, first + 1);
      if (first < 0) {
        first = parts.size();
        parts.add(joined(Part.of(left), Part.of(right), link, count));
      } else if (second >= 0) {
        parts.set(first, joined(parts.get(first), parts.remove(second), link, count));
      } else if (!parts.get(first).holds(left | right)) {
        Part known = parts.get(first);
        parts.set(first, joined(known, Part.of(known.holds(right) ? left : right), link, count));
      }
      if (values.domain.isClass()
          && compositeKeys.contains(link.relations())
          && seenKeys.add(link.relations())) {
        takeAsUnique(first, link.relations(), count);
      }
    }

    private void takeAsUnique(int index, long pair, double count) {
      OptionalDouble unique = uniqueRows(pair, count);
      if (unique.isPresent()) {
        double rows = unique.getAsDouble();
        Part part = parts.get(index);
        double divisor = count < rows ? part.divisor() / count * rows : part.divisor();
        parts.set(index, new Part(part.relations(), part.multiplied(), divisor));
        uniqueKeys.add(pair);
      }
    }

    private int touching(long left, long right, int from) {
      for (int i = from; i < parts.size(); i++) {
        if (parts.get(i).holds(left) || parts.get(i).holds(right)) {
          return i;
        }
      }
      return -1;
    }

    double rows() {
      if (parts.isEmpty()) {
        return product(set);
      }
      Part all = parts.get(0);
      // Of several parts, 1.5 counts only the first one's conditions.
      for (int i = 1; graph.isWide && i < parts.size(); i++) {
        Part next = parts.get(i);
        all =
            new Part(
                all.relations() | next.relations(),
                all.multiplied() | next.multiplied(),
                all.divisor() * next.divisor());
      }
      return all.divisor() == 0
          ? product(set)
          : product(all.multiplied() | (set & ~all.relations()))
              / (all.divisor() * (1 + spareCounts.size()));
    }
  }

  /** A key of several columns is taken to have a value for each row of the smaller relation. */
  private OptionalDouble uniqueRows(long pair, double count) {
    long one = Long.lowestOneBit(pair);
    double rows = Math.min(product(one), product(pair & ~one));
    return count > 0 && count <= rows && rows <= count * MOST_ROWS_A_VALUE
        ? OptionalDouble.of(rows)
        : OptionalDouble.empty();
  }

  private boolean isInCompositeKey(Link link) {
    for (Link other : graph.links) {
      if (other.source().equals(link.source())
          && other.isEquality()
          && other.leftColumn().relation() == link.leftColumn().relation()
          && other.rightColumn().relation() == link.rightColumn().relation()
          && !other.leftColumn().equals(link.leftColumn())
          && !other.rightColumn().equals(link.rightColumn())) {
        return link.isEquality();
      }
    }
    return false;
  }

  private Part joined(Part first, Part second, Link link, double values) {
    long both = first.relations() | second.relations();
    boolean firstIsLeft =
        (link.left() & ~(graph.isWide ? first.relations() : both)) == 0
            && second.holds(link.right());
    Part kept = firstIsLeft ? first : second;
    if (link.kind().isSemiOrAnti()) {
      return new Part(both, kept.multiplied(), kept.divisor() * SEMI_JOIN_DIVISOR);
    }
    double divisor = link.isEquality() ? values : Math.pow(values, INEQUALITY_EXPONENT);
    Part inner =
        new Part(
            both,
            first.multiplied() | second.multiplied(),
            first.divisor() * second.divisor() * divisor);
    boolean keepsMore =
        link.kind() == JoinKind.LEFT
            && (inner.divisor() <= 0
                || product(inner.multiplied()) / inner.divisor()
                    <= product(kept.multiplied()) / kept.divisor());
    return keepsMore ? new Part(both, kept.multiplied(), kept.divisor()) : inner;
  }

  private double product(long set) {
    double product = 1;
    for (long rest = set; rest != 0; rest &= rest - 1) {
      product *=
          Math.max(1, relations.get(Long.numberOfTrailingZeros(rest)).operator().leanedRows());
    }
    return product;
  }
}

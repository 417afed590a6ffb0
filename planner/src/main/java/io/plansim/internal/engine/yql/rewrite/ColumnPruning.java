package io.plansim.internal.engine.yql.rewrite;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.yql.logical.Field;
import io.plansim.internal.engine.yql.logical.JoinColumns;
import io.plansim.internal.engine.yql.logical.JoinTree;
import io.plansim.internal.engine.yql.logical.Node;
import io.plansim.internal.engine.yql.logical.Shared;
import io.plansim.internal.engine.yql.logical.Subquery;
import io.plansim.internal.expr.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Leaves each node the columns that its reader needs. A shared result keeps those of all its
 * readers, so a first pass, from the statements back, only gathers their needs.
 */
final class ColumnPruning {
  /** What the readers of a shared result ask of it. */
  private static final class Demand {
    final Set<Integer> columns = new HashSet<>();
    int readers;
    @Nullable Shared pruned;
  }

  private final IdentityHashMap<Shared, Demand> demands = new IdentityHashMap<>();
  private final Set<Integer> parameters = new HashSet<>();
  private final Map<Integer, Subquery> subqueries = new TreeMap<>();

  ColumnPruning(Results results, List<Node> statements) {
    List<Object> inOrder = results.inOrder();
    if (!inOrder.isEmpty()) {
      statements.forEach(this::whole);
    }
    for (int i = inOrder.size() - 1; i >= 0; i--) {
      pruned(inOrder.get(i));
    }
    for (Object result : inOrder) {
      Node node = pruned(result);
      if (node != null && result instanceof Subquery subquery) {
        subqueries.put(subquery.id(), new Subquery(subquery.id(), node, subquery.scalar()));
      } else if (node != null) {
        Demand demand = requireNonNull(demands.get((Shared) result));
        demand.pruned = new Shared(node, demand.readers);
      }
    }
  }

  /** Null for a result that nothing reads any more. */
  private @Nullable Node pruned(Object result) {
    if (result instanceof Subquery subquery) {
      return parameters.contains(subquery.id()) ? whole(subquery.rows()) : null;
    }
    Demand demand = demands.get((Shared) result);
    return demand == null ? null : prune(((Shared) result).node(), demand.columns);
  }

  Map<Integer, Subquery> subqueries() {
    return Collections.unmodifiableMap(subqueries);
  }

  Node whole(Node node) {
    return prune(node, NodeCopies.ids(node.columns()));
  }

  private Node prune(Node node, Set<Integer> needed) {
    List<Integer> places =
        IntStream.range(0, node.columns().size())
            .filter(i -> needed.contains(node.columns().get(i).id()))
            .boxed()
            .toList();
    List<Field> columns = at(places, node.columns());
    if (node instanceof Node.Read read) {
      return new Node.Read(
          read.label(), columns, read.tables(), read.sampling(), readsAll(read, columns));
    } else if (node instanceof Node.Reuse reuse) {
      return reuse(reuse, columns, at(places, reuse.sourceIds()));
    } else if (node instanceof Node.Join join) {
      return new Node.Join(
          join.label(), columns, (JoinTree.Pair) prune(join.tree(), NodeCopies.ids(columns)));
    } else if (node instanceof Node.Union union) {
      return union(union, columns, places);
    } else if (node instanceof Node.Unary unary) {
      return unary(unary, columns, places);
    }
    needsOf(node, List.of());
    return NodeCopies.copy(node, node.label(), columns, UnaryOperator.identity());
  }

  private static <T> List<T> at(List<Integer> places, List<T> all) {
    return places.stream().map(all::get).toList();
  }

  private static boolean readsAll(Node.Read read, List<Field> columns) {
    Set<String> names = columns.stream().map(Field::name).collect(Collectors.toSet());
    return read.tables().stream()
        .flatMap(path -> path.table().columns().stream())
        .allMatch(column -> names.contains(column.name()));
  }

  private Node reuse(Node.Reuse reuse, List<Field> columns, List<Integer> sourceIds) {
    Demand demand = demands.computeIfAbsent(reuse.shared(), any -> new Demand());
    if (demand.pruned == null) {
      demand.columns.addAll(sourceIds);
      demand.readers++;
      return NodeCopies.copy(reuse, reuse.label(), columns, UnaryOperator.identity());
    }
    return new Node.Reuse(reuse.label(), columns, demand.pruned, sourceIds, reuse.committed());
  }

  private Node union(Node.Union union, List<Field> columns, List<Integer> places) {
    List<List<Integer>> sourceIds = union.sourceIds().stream().map(ids -> at(places, ids)).toList();
    List<Node> inputs = new ArrayList<>();
    for (Node input : union.inputs()) {
      inputs.add(prune(input, new HashSet<>(sourceIds.get(inputs.size()))));
    }
    return new Node.Union(
        union.label(), columns, List.copyOf(inputs), sourceIds, union.ofGroupingSets());
  }

  private Node unary(Node.Unary whole, List<Field> columns, List<Integer> places) {
    Node.Unary node = withoutUnusedValues(whole, columns, places);
    if (node instanceof Node.Aggregate all && all.keys().isEmpty() && all.calls().isEmpty()) {
      return new Node.Rows(node.label(), columns, OptionalLong.of(1), List.of());
    }
    boolean idle =
        node instanceof Node.Project project
            ? Projections.onlyPasses(columns, project.expressions())
            : node instanceof Node.Window window && window.calls().isEmpty();
    if (idle) {
      return NodeCopies.named(prune(node.input(), NodeCopies.ids(columns)), node.label().names());
    }
    Node input =
        prune(node.input(), needsOf(node, node instanceof Node.Project ? List.of() : columns));
    if (repeatsGrouping(node, input)) {
      return NodeCopies.named(
          NodeCopies.copy(input, input.label(), columns, UnaryOperator.identity()),
          node.label().names());
    }
    if (node instanceof Node.Filter filter && input instanceof Node.Read read) {
      return new Node.Filter(
          node.label(),
          columns,
          input,
          filter.condition(),
          KeyRangeSearch.of(read, filter.condition()));
    }
    return NodeCopies.copy(node, node.label(), columns, old -> input);
  }

  /** DISTINCT over all the keys of a GROUP BY without aggregates. */
  private static boolean repeatsGrouping(Node node, Node input) {
    return node instanceof Node.Aggregate outer
        && input instanceof Node.Aggregate inner
        && outer.calls().isEmpty()
        && inner.calls().isEmpty()
        && NodeCopies.ids(outer.keys()).equals(NodeCopies.ids(inner.keys()));
  }

  private static Node.Unary withoutUnusedValues(
      Node.Unary node, List<Field> columns, List<Integer> places) {
    if (node instanceof Node.Project project) {
      return new Node.Project(
          node.label(), columns, node.input(), at(places, project.expressions()));
    }
    Set<Integer> used = NodeCopies.ids(columns);
    if (node instanceof Node.Aggregate groups) {
      List<Node.AggregateValue> calls =
          groups.calls().stream()
              .filter(call -> call.cutsSessions() || used.contains(call.column().id()))
              .toList();
      return new Node.Aggregate(
          node.label(), columns, node.input(), groups.keys(), calls, groups.compact());
    }
    if (node instanceof Node.Window window) {
      List<Node.WindowValue> calls =
          window.calls().stream().filter(call -> used.contains(call.column().id())).toList();
      return new Node.Window(
          node.label(),
          columns,
          node.input(),
          window.partitionBy(),
          window.orderBy(),
          calls,
          window.compact());
    }
    return node;
  }

  /** The columns that a node passes on, groups by or computes from. Notes its subqueries too. */
  private Set<Integer> needsOf(Node node, List<Field> passed) {
    Set<Integer> needed = NodeCopies.ids(passed);
    if (node instanceof Node.Aggregate groups) {
      needed.addAll(NodeCopies.ids(groups.keys()));
    } else if (node instanceof Node.Reduce reduce) {
      needed.addAll(NodeCopies.ids(reduce.keys()));
    }
    for (Expr expr : node.expressions()) {
      TermTests.forEachPart(
          expr,
          part -> {
            if (part instanceof Expr.ColumnRef column) {
              needed.add(column.id());
            } else if (part instanceof Expr.Parameter parameter) {
              parameters.add(parameter.id());
            }
          });
    }
    return needed;
  }

  private JoinTree prune(JoinTree tree, Set<Integer> needed) {
    return JoinColumns.of(tree, needed, input -> Trees.with(input, prune(input.node(), needed)));
  }
}

package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.engine.worker.duckdb.order.Belief.Distinct;
import io.plansim.internal.engine.worker.duckdb.rewrite.Expressions;
import io.plansim.internal.engine.worker.duckdb.rewrite.Rewritten;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Values;
import io.plansim.internal.logical.Window;
import io.plansim.internal.logical.analysis.JoinCondition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives a query's operators in DuckDB's join order, each with DuckDB's row estimate. The tree is
 * analysed once, into one {@link Stage} for each operator or group of joins.
 */
public final class JoinOrder {
  private interface Stage {
    Belief at(Scope scope);
  }

  /**
   * What a stage sees besides its inputs.
   *
   * @param outerKeys of the nearest correlated subquery, on the operator that supplies them
   */
  private record Scope(
      Sizes sizes, List<Belief> shared, @Nullable Belief outerKeys, @Nullable Operator outer) {}

  private final Rewritten query;
  private final List<Stage> roots = new ArrayList<>();
  private final Set<String> assumptions = new LinkedHashSet<>();

  public JoinOrder(Rewritten query) {
    this.query = query;
    query.roots().forEach(root -> roots.add(stage(root)));
  }

  public List<String> assumptions() {
    return List.copyOf(assumptions);
  }

  /** The shared WITH queries, and last the statement's own. */
  public List<Operator> at(Sizes sizes) {
    Scope scope = new Scope(sizes, new ArrayList<>(), null, null);
    roots.forEach(root -> scope.shared().add(root.at(scope)));
    return scope.shared().stream().map(Belief::operator).toList();
  }

  private Stage stage(LogicalNode node) {
    if (JoinGraph.underFilters(node) instanceof Join join && isReorderable(join)) {
      return joinGroup(node);
    } else if (node instanceof Filter filter) {
      return filter(filter);
    } else if (node instanceof Scan scan) {
      return scan(scan, List.of());
    } else if (node instanceof Join join) {
      return fixedJoin(join, stage(join.left()), stage(join.right()));
    } else if (node instanceof Block block) {
      return block(block);
    } else if (node instanceof Project project) {
      return project(project);
    } else if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    } else if (node instanceof SetOperation operation) {
      List<Stage> branches = operation.inputs().stream().map(this::stage).toList();
      return scope -> {
        List<Belief> inputs = all(branches, scope);
        return over(operation, inputs, RowGuesses.ofSetOperation(operation, inputs));
      };
    } else if (node instanceof Values values) {
      return values(values);
    }
    long most = node instanceof RowLimit limit ? limit.count() : Long.MAX_VALUE;
    Stage below = stage(node.inputs().get(0));
    return scope -> {
      Belief input = below.at(scope);
      return over(node, List.of(input), Math.min(most, input.rows()));
    };
  }

  private boolean isReorderable(Join join) {
    return switch (join.kind()) {
      case CROSS -> true;
      case INNER, LEFT_SEMI, LEFT_ANTI ->
          JoinCondition.of(join).onlyCompares() && query.outerKeys(join).isEmpty();
      default -> false;
    };
  }

  private Stage joinGroup(LogicalNode root) {
    JoinGraph graph = new JoinGraph(root, this::isReorderable);
    if (graph.relations.size() > JoinGraph.MOST_RELATIONS) {
      assumptions.add(
          "joins of more than " + JoinGraph.MOST_RELATIONS + " tables are left in written order");
      return asWritten(root);
    }
    // One correlated subquery among the relations stops DuckDB from reordering any of them.
    if (graph.relations.stream()
        .anyMatch(
            node ->
                JoinGraph.underFilters(node) instanceof Join join
                    && !query.outerKeys(join).isEmpty())) {
      return asWritten(root);
    }
    JoinPairs pairs = new JoinPairs(graph);
    List<JoinCardinality.Domain> domains = JoinCardinality.domains(graph.links);
    List<Stage> stages = graph.relations.stream().map(this::stage).toList();
    return scope -> {
      List<Belief> relations = all(stages, scope);
      return new Belief(
          new JoinSearch(graph, pairs, domains, relations).cheapest(), Belief.concat(relations));
    };
  }

  private Stage asWritten(LogicalNode node) {
    if (!(JoinGraph.underFilters(node) instanceof Join join && isReorderable(join))) {
      return stage(node);
    }
    return node instanceof Filter filter
        ? filterOver(
            asWritten(filter.input()), filter.condition().conjuncts(), filter, rows -> rows)
        : fixedJoin(join, asWritten(join.left()), asWritten(join.right()));
  }

  private Stage fixedJoin(Join join, Stage leftStage, Stage rightStage) {
    JoinCondition terms = JoinCondition.of(join);
    List<Call> comparisons = terms.onlyCompares() ? terms.comparisons() : List.of();
    int[] keys = places(query.outerKeys(join), join.left());
    return scope -> {
      Belief left = leftStage.at(scope);
      Belief right = rightStage.at(keys.length == 0 ? scope : withOuterKeys(scope, left, keys));
      Belief joined =
          over(join, List.of(left, right), joinedRows(join, keys.length > 0, left, right));
      joined.operator().comparing(comparisons).correlated(keys.length > 0);
      return keys.length == 0 ? joined : new Belief(joined.operator(), left.counts());
    };
  }

  private static long joinedRows(Join join, boolean correlated, Belief left, Belief right) {
    return switch (join.kind()) {
      case MARK, SINGLE -> left.rows();
      case NULL_AWARE_ANTI ->
          correlated ? left.rows() : RowGuesses.filteredToAtLeastOne(left.rows());
      case LEFT_SEMI, LEFT_ANTI ->
          correlated ? Math.max(1, left.rows() / 5) : Math.max(left.rows(), right.rows());
      default -> correlated ? left.rows() : Math.max(left.rows(), right.rows());
    };
  }

  private static Scope withOuterKeys(Scope scope, Belief outer, int[] keys) {
    Operator counted =
        new Operator(outer.operator().node(), List.of(), RowGuesses.groups(outer, keys));
    Belief distinct = new Belief(counted, RowGuesses.afterGrouping(outer, keys, keys.length));
    return new Scope(scope.sizes(), scope.shared(), distinct, outer.operator());
  }

  private Stage filter(Filter filter) {
    List<Expr> terms = filter.condition().conjuncts();
    LogicalNode input = filter.input();
    if (input instanceof Scan scan) {
      Map<Boolean, List<Expr>> byRisk =
          terms.stream().collect(Collectors.partitioningBy(Expressions::canFail));
      Stage read = scan(scan, byRisk.getOrDefault(false, List.of()));
      List<Expr> risky = byRisk.getOrDefault(true, List.of());
      if (risky.isEmpty()) {
        return read;
      }
      assumptions.add(
          "a filter on "
              + scan.alias()
              + " computes a value, and lowers no estimate if the table is a view, as is taken"
              + " here");
      return filterOver(read, risky, filter, rows -> rows);
    }
    if (input instanceof Aggregate || input instanceof Window) {
      return filterOver(stage(input), terms, filter, RowGuesses::filtered);
    }
    boolean counts =
        input instanceof Join join
            && join.kind() != JoinKind.NULL_AWARE_ANTI
            && JoinCondition.of(join).onlyCompares()
            && query.outerKeys(join).isEmpty();
    return filterOver(
        stage(input), terms, filter, counts ? RowGuesses::filteredToAtLeastOne : rows -> rows);
  }

  private static Stage filterOver(
      Stage below, List<Expr> terms, Filter filter, LongUnaryOperator kept) {
    return scope -> {
      Belief input = below.at(scope);
      Belief filtered = over(filter, List.of(input), kept.applyAsLong(input.rows()));
      filtered.operator().filtering(terms);
      return filtered;
    };
  }

  private static Stage scan(Scan scan, List<Expr> terms) {
    ScanFilters filters = ScanFilters.of(terms);
    return scope -> {
      long rows = scope.sizes().table(scan.table()).rows();
      Operator read = new Operator(scan, List.of(), filters.believedRows(rows)).filtering(terms);
      return new Belief(
          read, Collections.nCopies(scan.table().columns().size(), new Distinct(rows, false)));
    };
  }

  private Stage values(Values values) {
    Rewritten.StandIn standIn = values.rows() == 0 ? null : query.standIn(values);
    if (standIn == null) {
      List<Distinct> counts =
          Collections.nCopies(values.columns().size(), new Distinct(values.rows(), false));
      return scope -> new Belief(new Operator(values, List.of(), values.rows()), counts);
    }
    return scope -> {
      boolean keys = standIn.isOuterKeys();
      Belief source =
          Objects.requireNonNull(keys ? scope.outerKeys() : scope.shared().get(standIn.shared()));
      Operator from = Objects.requireNonNull(keys ? scope.outer() : source.operator());
      Operator.Feed feed = new Operator.Feed(from, standIn.sourceColumns(), standIn.name(), keys);
      Operator read = new Operator(values, List.of(), source.rows());
      return new Belief(
          read.fedBy(keys ? Operator.Kind.OUTER_KEYS : Operator.Kind.SHARED, feed),
          source.counts());
    };
  }

  /** A block is an operator only if it drops the columns that ORDER BY alone needed. */
  private Stage block(Block block) {
    List<Output> outputs =
        block.columns().stream().map(id -> new Output(id, new ColumnRef(id))).toList();
    Stage below =
        block.columns().size() >= block.input().columns().size()
            ? stage(block.input())
            : project(new Project(block.input(), outputs, block.position()));
    return scope -> {
      Belief result = below.at(scope);
      result.operator().named(block.alias()).named(block.definition());
      return result;
    };
  }

  private Stage project(Project project) {
    Stage below = stage(project.input());
    int[] places =
        project.outputs().stream()
            .mapToInt(output -> firstPlace(output.expr(), project.input()))
            .toArray();
    return scope -> {
      Belief input = below.at(scope);
      Operator operator = new Operator(project, List.of(input.operator()), input.rows());
      return new Belief(operator, RowGuesses.afterProjection(input, places));
    };
  }

  private Stage aggregate(Aggregate aggregate) {
    Stage below = stage(aggregate.input());
    List<Integer> widest =
        Collections.max(aggregate.groupingSets(), Comparator.comparingInt(List::size));
    int[] keys =
        aggregate.keys().stream()
            .filter(key -> key.expr() instanceof ColumnRef && widest.contains(key.id()))
            .mapToInt(key -> firstPlace(key.expr(), aggregate.input()))
            .toArray();
    int columns = aggregate.columns().size();
    return scope -> {
      Belief input = below.at(scope);
      long rows = aggregate.keys().isEmpty() ? 1 : RowGuesses.groups(input, keys);
      Operator operator = new Operator(aggregate, List.of(input.operator()), rows);
      return new Belief(operator, RowGuesses.afterGrouping(input, keys, columns));
    };
  }

  private static int firstPlace(Expr expr, LogicalNode input) {
    if (expr instanceof ColumnRef column) {
      return Math.max(0, Belief.placeOf(column.id(), input));
    }
    List<Expr> args = expr instanceof Call call ? call.args() : List.of();
    return args.stream()
        .mapToInt(arg -> firstPlace(arg, input))
        .filter(place -> place >= 0)
        .findFirst()
        .orElse(-1);
  }

  private static int[] places(List<Integer> columns, LogicalNode input) {
    return columns.stream().mapToInt(id -> firstPlace(new ColumnRef(id), input)).toArray();
  }

  private static List<Belief> all(List<Stage> stages, Scope scope) {
    List<Belief> results = new ArrayList<>(stages.size());
    stages.forEach(stage -> results.add(stage.at(scope)));
    return results;
  }

  private static Belief over(LogicalNode node, List<Belief> inputs, long rows) {
    List<Operator> operators = new ArrayList<>(inputs.size());
    inputs.forEach(input -> operators.add(input.operator()));
    return new Belief(new Operator(node, operators, rows), Belief.concat(inputs));
  }
}

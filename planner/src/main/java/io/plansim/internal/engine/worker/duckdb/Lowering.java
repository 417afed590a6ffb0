package io.plansim.internal.engine.worker.duckdb;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.Trace;
import io.plansim.internal.engine.worker.duckdb.order.Operator;
import io.plansim.internal.engine.worker.duckdb.order.ScanFilters;
import io.plansim.internal.engine.worker.operator.Need;
import io.plansim.internal.engine.worker.operator.Physical;
import io.plansim.internal.engine.worker.operator.Plain;
import io.plansim.internal.engine.worker.operator.TableScan;
import io.plansim.internal.engine.worker.operator.WindowOperator;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.estimate.Estimator;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.AggregateCall;
import io.plansim.internal.logical.Insert;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalPrinter;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.QueryColumn;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.Window;
import io.plansim.internal.logical.analysis.Predicates;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Turns the ordered tree into physical operators, bottom-up, and applies what the columns' bounds
 * prove on the way: a part with no rows is never run, and a condition that always holds is dropped.
 */
final class Lowering {
  private final DuckDbPlanner planner;
  private final Sizes sizes;
  private final CarriedColumns carried;
  private final TrueFlow flow;
  private final Bounds bounds;
  private final LogicalPrinter printer;
  private final IdentityHashMap<Operator, Physical> lowered = new IdentityHashMap<>();
  private final Set<Physical> empty = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Operator> wholeTables = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Operator, RowLimit> limits = new IdentityHashMap<>();
  private long trace;

  Lowering(DuckDbPlanner planner, List<Operator> roots, Sizes sizes) {
    List<QueryColumn> columns = planner.query.query().columns();
    this.planner = planner;
    this.sizes = sizes;
    this.carried = new CarriedColumns(roots, planner.types, planner.prefersRangeJoins);
    this.flow = new TrueFlow(roots, columns, sizes);
    this.bounds = new Bounds(planner.types);
    this.printer = new LogicalPrinter(columns);
  }

  /** The shape of the tree, and each verdict of the bounds. */
  long trace() {
    return trace;
  }

  Physical lower(Operator operator) {
    Physical physical =
        switch (operator.kind()) {
          case SCAN -> scan(operator);
          case VALUES -> Plain.constant("", flow.of(operator), operator.node().position());
          case EMPTY -> nothing(operator);
          case SHARED, OUTER_KEYS -> reread(operator);
          case FILTER -> filter(operator);
          case PROJECT -> project(operator);
          case JOIN -> withLeftKeys(operator, join(operator));
          case AGGREGATE -> aggregate(operator);
          case DISTINCT -> distinct(operator, lower(operator.input()));
          case WINDOW ->
              new WindowOperator(
                  (Window) operator.node(),
                  lower(operator.input()),
                  flow.of(operator),
                  DuckDbPlanner.FOOTPRINT);
          case SORT -> sort(operator);
          case LIMIT -> limit(operator);
          case SET_OPERATION -> setOperation(operator);
          case INSERT -> Plain.write((Insert) operator.node(), lower(operator.input()));
        };
    trace =
        Trace.add(
            trace,
            operator.node() instanceof Scan scan ? scan.firstColumn() : -operator.inputs().size());
    lowered.put(operator, physical);
    return physical.passing(flow.of(operator));
  }

  private Physical nothing(Operator operator) {
    Physical none =
        Plain.constant("no row can pass", flow.of(operator), operator.node().position());
    empty.add(none);

    return none;
  }

  private Bounds.Verdict judge(Expr condition) {
    Bounds.Verdict verdict = bounds.judge(condition);
    trace =
        Trace.add(
            Trace.add(trace, verdict == Bounds.Verdict.NEVER), verdict == Bounds.Verdict.ALWAYS);
    return verdict;
  }

  /** Narrows the bounds by each term in turn, and says what they prove of all together. */
  private Bounds.Verdict pass(List<Expr> terms) {
    Bounds.Verdict all = Bounds.Verdict.ALWAYS;
    for (Expr term : terms) {
      Bounds.Verdict verdict =
          ScanFilters.longLists(List.of(term)).isEmpty() ? judge(term) : Bounds.Verdict.UNKNOWN;
      if (verdict == Bounds.Verdict.NEVER) {
        return verdict;
      }
      all = verdict == Bounds.Verdict.ALWAYS ? all : verdict;
      bounds.assume(term);
    }
    return all;
  }

  private Physical scan(Operator operator) {
    Scan scan = (Scan) operator.node();
    BitSet read = Expr.and(operator.filters()).columns();
    read.or(carried.of(operator));
    bounds.read(scan, sizes.table(scan.table()), read);
    List<Expr> afterScan = ScanFilters.of(operator.filters()).afterScan();
    boolean missesList =
        afterScan.stream()
            .anyMatch(
                term -> ScanFilters.isScatteredList(term) && judge(term) == Bounds.Verdict.NEVER);
    Bounds.Verdict verdict =
        missesList
            ? Bounds.Verdict.NEVER
            : pass(operator.filters().stream().filter(term -> !afterScan.contains(term)).toList());
    if (verdict == Bounds.Verdict.NEVER) {
      bounds.forget(read);
      return withLists(operator, afterScan, nothing(operator));
    }
    Bounds.Verdict rest = pass(afterScan);
    if (rest == Bounds.Verdict.NEVER) {
      bounds.forget(read);
      return nothing(operator);
    }
    if (verdict == Bounds.Verdict.ALWAYS && rest == Bounds.Verdict.ALWAYS) {
      wholeTables.add(operator);
    }
    return withLists(
        operator, afterScan, new TableScan(scan, planner.labels.apply(scan), flow.read(operator)));
  }

  private Physical filter(Operator operator) {
    Physical input = lower(operator.input());
    if (empty.contains(input) || pass(operator.filters()) == Bounds.Verdict.NEVER) {
      return nothing(operator);
    }
    return withLists(operator, operator.filters(), input);
  }

  /** Each long IN list becomes a hash join with its values. */
  private Physical withLists(Operator operator, List<Expr> terms, Physical input) {
    Physical result = input;
    Position position = operator.node().position();
    for (int values : ScanFilters.longLists(terms)) {
      Estimate list = new Estimator(sizes).values(values, List.of());
      Join join = Join.of(operator.node(), operator.node(), JoinKind.MARK, Literal.TRUE, position);
      DuckJoin.Side tested = new DuckJoin.Side(result, operator.believedRows(), 0, false, false);
      DuckJoin.Side items =
          new DuckJoin.Side(Plain.constant("an IN list", list, position), values, 0, false, false);
      result =
          new DuckJoin(
              join, tested, items, new DuckJoin.Terms(true, 1, 0, true), false, input.flow(), 0);
    }
    return result;
  }

  private Physical project(Operator operator) {
    Physical input = lower(operator.input());
    if (empty.contains(input)) {
      return input;
    }
    List<Output> outputs =
        ((Project) operator.node())
            .outputs().stream().filter(output -> !output.isPassedOn()).toList();
    outputs.forEach(output -> bounds.define(output.id(), bounds.of(output.expr())));
    return withLists(operator, outputs.stream().map(Output::expr).toList(), input);
  }

  private Physical reread(Operator operator) {
    Operator.Feed feed = operator.feed();
    return Plain.rereading(
        feed.name(),
        requireNonNull(lowered.get(feed.from())),
        flow.of(operator),
        operator.node().position());
  }

  private Physical join(Operator operator) {
    Join join = operator.join();
    Physical left = lower(operator.input());
    Physical right = lower(operator.right());
    List<Call> open = new ArrayList<>();
    boolean narrows = join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT_SEMI;
    for (Call comparison : operator.comparisons()) {
      Bounds.Verdict verdict = judge(comparison);
      if (verdict == Bounds.Verdict.NEVER && (narrows || join.kind() == JoinKind.LEFT_ANTI)) {
        return narrows ? nothing(operator) : left;
      } else if (verdict == Bounds.Verdict.NEVER && join.kind() == JoinKind.LEFT) {
        right = nothing(operator.right());
      }
      if (verdict != Bounds.Verdict.ALWAYS) {
        open.add(comparison);
      }
      if (narrows) {
        bounds.assume(comparison);
      }
    }
    boolean alwaysMatches = open.isEmpty() && !operator.comparisons().isEmpty();
    if (alwaysMatches && join.kind() == JoinKind.LEFT_ANTI) {
      return nothing(operator);
    } else if (alwaysMatches && !narrows) {
      open.add(operator.comparisons().get(operator.comparisons().size() - 1));
    }
    if (join.kind().isOuter() || join.kind() == JoinKind.SINGLE) {
      bounds.mayBeNull(carried.of(join.kind() == JoinKind.FULL ? operator : operator.right()));
    }
    boolean hasCondition =
        (join.kind().isOuter() || !join.condition().equals(Literal.TRUE))
            && !(alwaysMatches && narrows);
    return new DuckJoin(
        join,
        side(operator.input(), left),
        side(operator.right(), right),
        DuckJoin.Terms.of(hasCondition, open),
        canSwap(operator),
        flow.of(operator),
        keptForSubquery(operator));
  }

  /**
   * Above an inner join, a right key has the bounds of the left one, which is read in its place.
   */
  private Physical withLeftKeys(Operator operator, Physical join) {
    for (Call comparison : operator.comparisons()) {
      if (operator.join().kind() == JoinKind.INNER && carried.readsLeftKeyInstead(comparison)) {
        bounds.define(((ColumnRef) comparison.arg(1)).id(), bounds.of(comparison.arg(0)));
      }
    }
    return join;
  }

  /** A correlated join keeps its outer rows, and a table of their distinct keys. */
  private long keptForSubquery(Operator join) {
    if (!join.isCorrelated()) {
      return 0;
    }
    Estimate outer = flow.of(join.input());
    int[] keys =
        planner.query.outerKeys(join.join()).stream().mapToInt(Integer::intValue).toArray();
    return Saturating.add(
        (long) (outer.rows() * Need.width(outer)),
        DuckDbPlanner.FOOTPRINT.ofGroups(outer.groups(keys), Need.width(outer, keys), 0).bytes());
  }

  private DuckJoin.Side side(Operator input, Physical physical) {
    return new DuckJoin.Side(
        physical,
        input.believedRows(),
        carried.rowBytes(input),
        holdsJoin(input),
        empty.contains(physical));
  }

  private boolean canSwap(Operator join) {
    return switch (join.join().kind()) {
      case MARK, SINGLE, NULL_AWARE_ANTI -> false;
      case LEFT_SEMI, LEFT_ANTI ->
          join.isCorrelated()
              || (join.comparisons().stream().anyMatch(key -> key.op().isEquality())
                  && !planner.prefersRangeJoins);
      default -> true;
    };
  }

  /** DuckDB looks down the first inputs only, and counts neither a correlated nor an OR join. */
  private static boolean holdsJoin(Operator operator) {
    if (operator.kind() == Operator.Kind.JOIN
        && !operator.isCorrelated()
        && (!operator.comparisons().isEmpty() || operator.join().kind() == JoinKind.CROSS)) {
      return true;
    }
    List<Expr> tested =
        operator.kind() == Operator.Kind.SCAN
            ? ScanFilters.of(operator.filters()).afterScan()
            : operator.filters();
    return !ScanFilters.longLists(tested).isEmpty()
        || (!operator.inputs().isEmpty() && holdsJoin(operator.input()));
  }

  private Physical aggregate(Operator operator) {
    Aggregate aggregate = (Aggregate) operator.node();
    Physical input = lower(operator.input());
    if (isInFooters(aggregate, operator)) {
      return Plain.constant("from the Parquet footer", flow.of(operator), aggregate.position());
    }
    List<QueryColumn> columns = planner.query.query().columns();
    IntPredicate lacksBounds =
        id ->
            Optional.ofNullable(columns.get(id).origin())
                .filter(
                    origin -> origin.column().min().isEmpty() || origin.column().max().isEmpty())
                .isPresent();
    DuckAggregate.Keys keys = DuckAggregate.Keys.of(aggregate.keys(), bounds, lacksBounds);
    aggregate
        .keys()
        .forEach(
            key ->
                bounds.define(
                    key.id(), aggregate.hasGroupingSets() ? null : bounds.of(key.expr())));
    return new DuckAggregate(aggregate, keys, input, flow.of(operator), printer);
  }

  /** Whether it asks a whole table only for its row count, or the bounds of its numbers. */
  private boolean isInFooters(Aggregate aggregate, Operator operator) {
    Operator below = operator.input();
    while (below.kind() == Operator.Kind.PROJECT) {
      below = below.input();
    }
    BitSet used = carried.of(operator);
    Operator table = below;
    return aggregate.keys().isEmpty()
        && wholeTables.contains(table)
        && aggregate.calls().stream()
            .filter(call -> used.get(call.id()))
            .allMatch(call -> countsRows(call) || isBound(call, (Scan) table.node()));
  }

  private boolean countsRows(AggregateCall call) {
    return call.function().equals("count")
        && !call.distinct()
        && call.expressions().stream()
            .allMatch(
                arg ->
                    arg instanceof Literal
                        || (!call.args().isEmpty()
                            && bounds.judge(Expr.call(Op.IS_NULL, arg)) == Bounds.Verdict.NEVER));
  }

  private boolean isBound(AggregateCall call, Scan scan) {
    return (call.function().equals("min") || call.function().equals("max"))
        && call.expressions().size() == 1
        && call.args().get(0) instanceof ColumnRef column
        && scan.provides(column.id())
        && (bounds.type(column).isNumeric() || bounds.type(column).isTemporal());
  }

  private Physical distinct(Operator operator, Physical input) {
    return new DuckAggregate(
        operator.node(), new DuckAggregate.Keys(0, null, false), input, flow.of(operator), printer);
  }

  private Physical limit(Operator operator) {
    RowLimit limit = (RowLimit) operator.node();
    Operator below = operator.input();
    while (below.kind() == Operator.Kind.PROJECT) {
      below = below.input();
    }
    if (below.kind() == Operator.Kind.SORT && limit.count() != RowLimit.ALL) {
      limits.put(below, limit);
    }
    Physical input = lower(operator.input());
    if (limit.count() == RowLimit.ALL || !leavesColumnsOut(operator.input(), new BitSet())) {
      return input;
    }
    return new DuckLimit(limit, !below.filters().isEmpty(), input, flow.of(operator));
  }

  private Physical sort(Operator operator) {
    Sort sort = (Sort) operator.node();
    boolean canFetchLater =
        leavesColumnsOut(operator.input(), Expr.and(sort.expressions()).columns());
    return new DuckSort(
        sort,
        limits.get(operator),
        operator.believedRows(),
        canFetchLater,
        lower(operator.input()),
        flow.of(operator));
  }

  /** Whether this is one table, of which the query reads more than sorting and filtering need. */
  private boolean leavesColumnsOut(Operator operator, BitSet needed) {
    if (operator.kind() == Operator.Kind.PROJECT) {
      if (operator.node().expressions().stream().anyMatch(Predicates::isVolatile)) {
        return false;
      }
      BitSet below = new BitSet();
      ((Project) operator.node())
          .outputs().stream()
              .filter(output -> needed.get(output.id()))
              .forEach(output -> output.expr().addColumnsTo(below));
      return leavesColumnsOut(operator.input(), below);
    }
    if (operator.kind() == Operator.Kind.FILTER) {
      operator.filters().forEach(term -> term.addColumnsTo(needed));
      return ScanFilters.longLists(operator.filters()).isEmpty()
          && leavesColumnsOut(operator.input(), needed);
    }
    if (operator.kind() != Operator.Kind.SCAN) {
      return false;
    }
    List<Expr> afterScan = ScanFilters.of(operator.filters()).afterScan();
    afterScan.forEach(term -> term.addColumnsTo(needed));
    BitSet read = Expr.and(operator.filters()).columns();
    read.or(carried.of(operator));
    return ScanFilters.longLists(afterScan).isEmpty() && needed.cardinality() < read.cardinality();
  }

  private Physical setOperation(Operator operator) {
    SetOperation operation = (SetOperation) operator.node();
    List<Physical> branches = operator.inputs().stream().map(this::lower).toList();
    Estimate result = flow.of(operator);
    boolean isUnion = operation.kind() == SetOperation.Kind.UNION;
    for (int i = 0; i < operation.columns().size(); i++) {
      Bounds.Range range = bounds.of(new ColumnRef(operation.inputs().get(0).columns().get(i)));
      for (LogicalNode branch : isUnion ? operation.inputs() : List.<LogicalNode>of()) {
        range = Bounds.union(range, bounds.of(new ColumnRef(branch.columns().get(i))));
      }
      bounds.define(operation.columns().get(i), range);
    }
    Physical all = isUnion ? Plain.union(branches, result, operation.position()) : branches.get(0);
    JoinKind kind =
        operation.kind() == SetOperation.Kind.INTERSECT ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
    Join join = Join.of(operation, operation, kind, Literal.TRUE, operation.position());
    for (int i = 1; !isUnion && i < branches.size(); i++) {
      DuckJoin.Terms sameRow = new DuckJoin.Terms(true, operation.columns().size(), 0, true);
      all =
          new DuckJoin(
              join,
              side(operator.input(), all),
              side(operator.inputs().get(i), branches.get(i)),
              sameRow,
              false,
              result,
              0);
    }
    if (operation.keepsDuplicates()) {
      return all;
    }
    // INTERSECT and EXCEPT remove duplicates themselves, and DuckDB then does it again.
    return distinct(operator, isUnion ? all : distinct(operator, all));
  }
}

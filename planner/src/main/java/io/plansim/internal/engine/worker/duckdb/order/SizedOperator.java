package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.engine.Trace;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Insert;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.Reread;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.Values;
import io.plansim.internal.logical.Window;
import io.plansim.internal.logical.With;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One operator of a plan at one set of table sizes. The sizing stage builds and fills the tree;
 * after that it is only read. A join keeps its inputs in the order of its node, whichever builds.
 */
public final class SizedOperator {
  /** What the operator does. Most kinds have the logical node of the same name. */
  public enum Kind {
    SCAN,
    VALUES,
    /** Stands for a part of the query that can give no rows. */
    EMPTY,
    /** The distinct outer values that a correlated subquery reads. */
    OUTER_KEYS,
    /** A read of a WITH query that is computed once. */
    SHARED,
    /** A query that is computed once, and then the part that reads it. */
    WITH,
    FILTER,
    PROJECT,
    JOIN,
    AGGREGATE,
    DISTINCT,
    WINDOW,
    SORT,
    LIMIT,
    SET_OPERATION,
    INSERT
  }

  /** Where the rows of an {@code OUTER_KEYS} or {@code SHARED} operator come from. */
  public record Feed(SizedOperator from, List<Integer> columns, String name, boolean isDistinct) {}

  private LogicalNode node;
  private List<SizedOperator> inputs;
  private final Kind kind;
  private long believedRows;
  private double leanedRows = Double.NaN;
  private long trace;
  private List<Expr> filters = List.of();
  private List<Call> comparisons = List.of();
  private List<String> pinNames = List.of();
  private @Nullable Feed feed;
  private List<Integer> outerKeys = List.of();

  /** The node describes the operator; its own inputs are those from before any reordering. */
  SizedOperator(LogicalNode node, List<SizedOperator> inputs, long believedRows) {
    this.node = node;
    this.inputs = inputs;
    this.kind = kindOf(node);
    this.believedRows = believedRows;
  }

  public Kind kind() {
    return kind;
  }

  public LogicalNode node() {
    return node;
  }

  public Join join() {
    return (Join) node;
  }

  public List<SizedOperator> inputs() {
    return inputs;
  }

  /** The only input, or the left one. */
  public SizedOperator input() {
    return inputs.get(0);
  }

  public SizedOperator right() {
    return inputs.get(1);
  }

  /** The engine's own estimate, which drives its choices. */
  public long believedRows() {
    return believedRows;
  }

  SizedOperator believing(long rows) {
    believedRows = rows;
    return this;
  }

  /** The rows that the join order counts with, which differ only while a sweep leans. */
  double leanedRows() {
    return Double.isNaN(leanedRows) ? (double) believedRows : leanedRows;
  }

  SizedOperator leaning(double rows) {
    leanedRows = rows;
    return this;
  }

  /** The outcomes of the search that ordered the joins from here down. */
  public long trace() {
    return trace;
  }

  SizedOperator foundBy(long searchTrace) {
    trace = Trace.add(trace, searchTrace);
    return this;
  }

  /** Takes another node of the same kind, over other inputs. */
  void become(LogicalNode newNode, List<SizedOperator> newInputs) {
    node = newNode;
    inputs = newInputs;
  }

  /** What stands under the select lists at the top of this part of the plan. */
  public SizedOperator underSelectLists() {
    return kind == Kind.PROJECT ? input().underSelectLists() : this;
  }

  /** The terms that a scan or a filter tests. */
  public List<Expr> filters() {
    return filters;
  }

  SizedOperator filtering(List<Expr> terms) {
    filters = terms;
    return this;
  }

  /** A join's comparisons of its left input, in their first argument, with its right. */
  public List<Call> comparisons() {
    return comparisons;
  }

  /** Whether a join hands the distinct values of some left columns to its right side. */
  public boolean isCorrelated() {
    return !outerKeys.isEmpty();
  }

  public List<Integer> outerKeys() {
    return outerKeys;
  }

  SizedOperator handingOver(List<Integer> keys) {
    outerKeys = keys;
    return this;
  }

  SizedOperator comparing(List<Call> terms) {
    comparisons = terms;
    return this;
  }

  /** What a user may call the result, to pin its size. */
  public List<String> pinNames() {
    return pinNames;
  }

  SizedOperator named(String name) {
    if (!name.isEmpty()) {
      pinNames = new ArrayList<>(pinNames);
      pinNames.add(name);
    }
    return this;
  }

  public Feed feed() {
    return Objects.requireNonNull(feed);
  }

  SizedOperator fedBy(Feed source) {
    feed = source;
    return this;
  }

  private static Kind kindOf(LogicalNode node) {
    if (node instanceof Scan) {
      return Kind.SCAN;
    } else if (node instanceof Reread) {
      return Reread.isOuterKeys(node) ? Kind.OUTER_KEYS : Kind.SHARED;
    } else if (node instanceof With) {
      return Kind.WITH;
    } else if (node instanceof Join) {
      return Kind.JOIN;
    } else if (node instanceof Project) {
      return Kind.PROJECT;
    } else if (node instanceof Filter) {
      return Kind.FILTER;
    } else if (node instanceof Aggregate) {
      return Kind.AGGREGATE;
    } else if (node instanceof Distinct) {
      return Kind.DISTINCT;
    } else if (node instanceof Window) {
      return Kind.WINDOW;
    } else if (node instanceof Sort) {
      return Kind.SORT;
    } else if (node instanceof RowLimit) {
      return Kind.LIMIT;
    } else if (node instanceof SetOperation) {
      return Kind.SET_OPERATION;
    } else if (node instanceof Insert) {
      return Kind.INSERT;
    }
    return ((Values) node).rows() == 0 ? Kind.EMPTY : Kind.VALUES;
  }
}

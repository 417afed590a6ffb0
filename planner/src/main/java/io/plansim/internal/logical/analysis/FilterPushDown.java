package io.plansim.internal.logical.analysis;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.logical.Window;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Moves each conjunct of WHERE, HAVING and ON as far down as it can go without changing the result.
 * A conjunct over both sides of an inner or cross join becomes part of its condition. Join order
 * and block boundaries stay, and no two filters end up stacked.
 */
public final class FilterPushDown {
  /**
   * Past this, a conjunct stays above a select list, where substitution could double it each time.
   */
  private static final int LARGEST_SUBSTITUTED_TERM = 500;

  /** What only some engines do. */
  public enum Option {
    /** An outer join loses a side's NULL rows when a comparison above would drop them anyway. */
    OUTER_TO_INNER,
    /** A test of a join key against constants is also made on the other side. */
    COPY_KEY_FILTERS,
    /** A conjunct over grouping keys, or a window's partition keys, goes below the operator. */
    THROUGH_AGGREGATES,
    /** See {@link Predicates#factorOr}. */
    FACTOR_OR
  }

  private final Set<Option> options;

  private FilterPushDown(Set<Option> options) {
    this.options = options;
  }

  public static LogicalQuery apply(LogicalQuery query, Option... options) {
    Set<Option> chosen = EnumSet.noneOf(Option.class);
    Collections.addAll(chosen, options);
    return query.withRoot(new FilterPushDown(chosen).push(query.root(), new Terms()));
  }

  private LogicalNode push(LogicalNode node, Terms terms) {
    if (node instanceof Filter filter) {
      return push(
          filter.input(),
          written(filter.condition(), filter.clause(), filter.position()).with(terms));
    } else if (node instanceof Join join) {
      return join(join, terms);
    } else if (node instanceof SetOperation operation) {
      return setOperation(operation, terms);
    } else if (node instanceof Subquery subquery) {
      Terms below =
          terms.take(term -> subquery.filters() || !term.columns().get(subquery.result()));
      return terms.over(
          subquery.withInputs(
              List.of(push(subquery.input(), below), push(subquery.query(), new Terms()))));
    } else if (node instanceof LogicalNode.Unary unary) {
      LogicalNode input = push(unary.input(), passing(unary, terms));
      return terms.over(unary.withInput(input));
    }
    return terms.over(node);
  }

  private Terms written(Expr condition, Clause clause, Position position) {
    Terms terms = new Terms();
    terms.add(
        options.contains(Option.FACTOR_OR) ? Predicates.factorOr(condition) : condition,
        clause,
        position);
    return terms;
  }

  /** Takes the terms that can go below an operator, in the form that they have there. */
  private Terms passing(LogicalNode.Unary node, Terms terms) {
    if (node instanceof Project project) {
      return terms.takeAs(substitution(project.outputs()));
    } else if (node instanceof Block || node instanceof Sort) {
      return terms.take(term -> true);
    } else if (!options.contains(Option.THROUGH_AGGREGATES) || node instanceof RowLimit) {
      return new Terms();
    } else if (node instanceof Aggregate aggregate) {
      BitSet keys = Predicates.setOf(aggregate.keyIds());
      boolean plain = !keys.isEmpty() && !aggregate.hasGroupingSets() && !aggregate.withTotals();
      Function<Expr, @Nullable Expr> below = substitution(aggregate.keys());
      return terms.takeAs(
          term -> plain && Predicates.readsOnly(term, keys) ? below.apply(term) : null);
    } else if (node instanceof Window window) {
      return terms.take(
          term -> window.calls().stream().allMatch(over -> isPerPartition(term, over)));
    }
    return terms.take(term -> true);
  }

  private static boolean isPerPartition(Expr term, Window.Over over) {
    return term.columns().stream().allMatch(id -> over.partitionBy().contains(new ColumnRef(id)));
  }

  private static Function<Expr, @Nullable Expr> substitution(List<Output> outputs) {
    Map<Integer, Expr> values = new HashMap<>();
    outputs.stream()
        .filter(output -> !output.isPassedOn())
        .forEach(output -> values.put(output.id(), output.expr()));
    return term -> {
      Expr below = term.substitute(column -> values.getOrDefault(column.id(), column));
      return size(below) <= Math.max(size(term), LARGEST_SUBSTITUTED_TERM) ? below : null;
    };
  }

  private static long size(Expr expr) {
    return expr instanceof Call call
        ? 1 + call.args().stream().mapToLong(FilterPushDown::size).sum()
        : 1;
  }

  private LogicalNode setOperation(SetOperation operation, Terms terms) {
    Terms moving = terms.take(term -> true);
    return terms.over(
        operation.mapInputs(
            branch -> {
              List<Integer> own = branch.columns();
              List<Output> renaming = new ArrayList<>();
              for (int i = 0; i < own.size(); i++) {
                renaming.add(new Output(operation.columns().get(i), new ColumnRef(own.get(i))));
              }
              return push(branch, new Terms().with(moving).takeAs(substitution(renaming)));
            }));
  }

  private LogicalNode join(Join join, Terms above) {
    BitSet left = join.left().columnSet();
    BitSet right = join.right().columnSet();
    JoinKind kind =
        options.contains(Option.OUTER_TO_INNER)
            ? OuterJoins.narrowed(join, Expr.and(above.all()))
            : join.kind();
    // A join that picks one of several matches, or says whether there is one, must see them all.
    boolean any = join.modifiers().any();
    boolean leftFiltersCommute =
        !kind.keepsUnmatchedRight()
            && kind != JoinKind.RIGHT_SEMI
            && (!any || kind == JoinKind.LEFT);
    boolean rightFiltersCommute = !kind.keepsUnmatchedLeft() && kind != JoinKind.LEFT_SEMI && !any;
    boolean dropsUnmatchedRight = !kind.keepsUnmatchedRight();
    boolean seesNulls = kind == JoinKind.NULL_AWARE_ANTI || kind == JoinKind.MARK;

    Terms on = written(join.condition(), Clause.ON, join.position());
    Terms toLeft = on.take(term -> !kind.keepsUnmatchedLeft() && Predicates.readsOnly(term, left));
    Terms toRight =
        on.take(term -> dropsUnmatchedRight && !seesNulls && Predicates.readsOnly(term, right));
    toLeft.with(above.take(term -> leftFiltersCommute && Predicates.readsOnly(term, left)));
    toRight.with(above.take(term -> rightFiltersCommute && Predicates.readsOnly(term, right)));
    on.with(above.take(term -> kind.isInnerOrCross() && !any));
    Expr condition = Expr.and(on.all());

    if (options.contains(Option.COPY_KEY_FILTERS) && (kind.isInnerOrCross() || kind.isOuter())) {
      List<Call> keys = JoinCondition.of(condition, left, right).equalities();
      // A test that stays above an outer join drops its unmatched rows, so it may be copied too.
      Expr forRight =
          KeyFilters.copied(
              join.left(), kind.isOuter() ? above.all() : toLeft.all(), keys, 0, kind.isOuter());
      Expr forLeft =
          KeyFilters.copied(
              join.right(), kind.isOuter() ? above.all() : toRight.all(), keys, 1, kind.isOuter());
      toRight.add(rightFiltersCommute ? forRight : Literal.TRUE, Clause.ON, join.position());
      toLeft.add(leftFiltersCommute ? forLeft : Literal.TRUE, Clause.ON, join.position());
    }
    boolean gainedCondition = kind == JoinKind.CROSS && !condition.equals(Literal.TRUE);
    Join pushed = join.with(gainedCondition ? JoinKind.INNER : kind, condition);

    return above.over(pushed.withSides(push(pushed.left(), toLeft), push(pushed.right(), toRight)));
  }
}

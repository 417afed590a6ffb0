package io.plansim.internal.logical.analysis;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.Subquery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rewrites every {@link Subquery} to a {@link Join} whose right side reads nothing from outside.
 * The conjuncts that did become the join's condition, after the equalities of an IN; an aggregate
 * above them gains their inner columns as keys. A subquery that cannot be rewritten so is refused.
 */
public final class Decorrelator {
  private final Subquery subquery;
  private final BitSet outer;
  private final List<Expr> lifted = new ArrayList<>();

  private Decorrelator(Subquery subquery) {
    this.subquery = subquery;
    this.outer = Predicates.setOf(subquery.correlation());
  }

  public static LogicalQuery apply(LogicalQuery query) {
    return query.withRoot(
        query.root().rewrite(node -> node instanceof Subquery subquery ? toJoin(subquery) : node));
  }

  /** Rewrites one subquery, whose own subqueries must be rewritten already. */
  public static Join toJoin(Subquery subquery) {
    Decorrelator decorrelator = new Decorrelator(subquery);
    List<Integer> given = subquery.query().columns();
    List<Expr> condition = new ArrayList<>();
    for (int i = 0; i < subquery.operands().size(); i++) {
      condition.add(Expr.call(Op.EQ, subquery.operands().get(i), new ColumnRef(given.get(i))));
    }
    LogicalNode right =
        subquery.isCorrelated() ? decorrelator.lift(subquery.query()) : subquery.query();
    condition.addAll(decorrelator.lifted);
    JoinKind kind = kindOf(subquery);
    return new Join(
        subquery.input(),
        kind == JoinKind.SINGLE ? asResult(right, given.get(0), subquery.result()) : right,
        kind,
        Expr.and(condition),
        Join.Syntax.SUBQUERY,
        new Join.Modifiers(false, subquery.global()),
        kind == JoinKind.MARK ? subquery.result() : -1,
        subquery.position());
  }

  private static JoinKind kindOf(Subquery subquery) {
    return switch (subquery.kind()) {
      case IN, EXISTS -> subquery.filters() ? JoinKind.LEFT_SEMI : JoinKind.MARK;
      case NOT_IN -> JoinKind.NULL_AWARE_ANTI;
      case NOT_EXISTS -> JoinKind.LEFT_ANTI;
      case SCALAR -> JoinKind.SINGLE;
    };
  }

  /** Gives a scalar subquery's value under the id that the query around it reads. */
  private static LogicalNode asResult(LogicalNode query, int value, int result) {
    List<Output> outputs = passedOn(new LinkedHashSet<>(query.columns()));
    outputs.add(0, new Output(result, new ColumnRef(value)));
    return new Project(query, outputs, query.position());
  }

  /** The node without its conjuncts on outer columns, and with the columns that those read. */
  private LogicalNode lift(LogicalNode node) {
    if (node instanceof Filter filter) {
      LogicalNode input = lift(filter.input());
      Expr rest = liftFrom(filter.condition());
      return rest.equals(Literal.TRUE)
          ? input
          : new Filter(input, rest, filter.clause(), filter.position());
    }
    if (node instanceof Join join) {
      return liftJoin(join);
    }
    if (node.expressions().stream().anyMatch(this::readsOuter)) {
      throw refusal("outside WHERE, HAVING and ON");
    }
    int before = lifted.size();
    LogicalNode changed = node.mapInputs(this::lift);
    return lifted.size() == before
        ? changed
        : exposing(changed, lifted.subList(before, lifted.size()));
  }

  private LogicalNode liftJoin(Join join) {
    int before = lifted.size();
    LogicalNode left = lift(join.left());
    boolean fromLeft = lifted.size() > before;
    before = lifted.size();
    LogicalNode right = lift(join.right());
    Expr rest = liftFrom(join.condition());
    boolean fromRight = lifted.size() > before;
    if ((fromLeft && join.kind().keepsUnmatchedRight())
        || (fromRight && !join.kind().isInnerOrCross())) {
      throw refusal("inside an outer join or a deeper subquery");
    }
    return join.with(join.kind(), rest).withSides(left, right);
  }

  private Expr liftFrom(Expr condition) {
    List<Expr> rest = new ArrayList<>();
    // The equality may stand in each branch of an OR.
    for (Expr term :
        (readsOuter(condition) ? Predicates.factorOr(condition) : condition).conjuncts()) {
      (readsOuter(term) ? lifted : rest).add(term);
    }
    return Expr.and(rest);
  }

  /** Makes an operator pass on the inner columns of the conjuncts that were lifted through it. */
  private LogicalNode exposing(LogicalNode node, List<Expr> terms) {
    BitSet inner = new BitSet();
    terms.forEach(term -> term.addColumnsTo(inner));
    inner.andNot(outer);
    inner.andNot(node.columnSet());
    List<Integer> missing = inner.stream().boxed().toList();
    if (node instanceof Project project) {
      return new Project(
          project.input(), concat(project.outputs(), passedOn(missing)), project.position());
    } else if (node instanceof Block block) {
      return new Block(
          block.input(),
          block.role(),
          block.alias(),
          block.definition(),
          concat(block.columns(), missing),
          concat(block.names(), Collections.nCopies(missing.size(), "")),
          block.position());
    } else if (node instanceof Aggregate aggregate) {
      if (aggregate.hasGroupingSets()
          || !(missing.isEmpty() || terms.stream().allMatch(this::fixesItsColumns))) {
        throw refusal("under an aggregate, other than in an equality");
      }
      return Aggregate.of(
          aggregate.input(),
          concat(aggregate.keys(), passedOn(missing)),
          aggregate.calls(),
          aggregate.position());
    } else if (node instanceof Sort || node instanceof Distinct) {
      return node;
    } else if (node instanceof RowLimit limit
        && isExistenceTest()
        && limit.count() > 0
        && limit.offset() == 0) {
      return limit.input();
    }
    throw refusal("under a LIMIT, a window or a set operation");
  }

  /** Whether it leaves one value of its inner column, if it has one, for each outer row. */
  private boolean fixesItsColumns(Expr term) {
    if (Predicates.readsOnly(term, outer)) {
      return true;
    }
    return term instanceof Call call
        && (call.is(Op.EQ) || call.is(Op.NOT_DISTINCT))
        && ((call.arg(0) instanceof ColumnRef && Predicates.readsOnly(call.arg(1), outer))
            || (call.arg(1) instanceof ColumnRef && Predicates.readsOnly(call.arg(0), outer)));
  }

  private boolean isExistenceTest() {
    return subquery.kind() == Subquery.Kind.EXISTS || subquery.kind() == Subquery.Kind.NOT_EXISTS;
  }

  private boolean readsOuter(Expr expr) {
    return expr.columns().intersects(outer);
  }

  private InputException refusal(String where) {
    return new InputException(
        subquery.position(),
        "plansim does not model a subquery that reads an outer column "
            + where
            + "; write it as a join");
  }

  private static List<Output> passedOn(Collection<Integer> ids) {
    List<Output> outputs = new ArrayList<>();
    ids.forEach(id -> outputs.add(new Output(id, new ColumnRef(id))));
    return outputs;
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}

package io.plansim.internal.engine.clickhouse.rewrite;

import com.google.common.collect.Lists;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Window;
import io.plansim.internal.logical.analysis.EqualColumns;
import io.plansim.internal.logical.analysis.JoinCondition;
import io.plansim.internal.logical.analysis.Predicates;
import io.plansim.internal.logical.rewrite.FilterPushDown;
import io.plansim.internal.logical.rewrite.Terms;
import io.plansim.internal.settings.Affects;
import io.plansim.internal.sql.syntax.JoinForm;
import io.plansim.internal.sql.syntax.JoinForm.Side;
import io.plansim.internal.sql.syntax.JoinForm.Strictness;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What filters do to a join in ClickHouse: they may make it inner, give it keys, or move to its
 * sides. Each of these changes the row estimates, and so can change the build side.
 */
final class ClickHousePushDown extends FilterPushDown {
  private final ClickHouseWorkspace workspace;

  private final BitSet read = new BitSet();

  ClickHousePushDown(ClickHouseWorkspace workspace, LogicalNode root) {
    root.all(LogicalNode.class).forEach(node -> read.or(Expr.and(node.expressions()).columns()));
    this.workspace = workspace;
  }

  @Override
  protected boolean passes(LogicalNode node, Expr term) {
    return !Rewritten.isBuffer(node)
        && !(node instanceof Window)
        && !(node instanceof Aggregate group && group.hasGroupingSets())
        && !(node instanceof SetOperation operation && operation.kind() != SetOperation.Kind.UNION);
  }

  @Override
  protected Terms merged(Filter filter, Terms above) {
    return Terms.of(filter.expressions()).with(above.all());
  }

  @Override
  protected LogicalNode push(LogicalNode node, Terms terms) {
    return super.push(node, terms.all().equals(List.of(Conditions.ALWAYS)) ? new Terms() : terms);
  }

  /**
   * A filter that is never true stays above a join, and is repeated on its sides. It goes on down
   * the left side only while the engine finds an unread first table's column to drop there.
   */
  private LogicalNode never(Join join) {
    workspace
        .session()
        .doubt(
            "a condition is never true; how far the engine repeats it is fitted to its plans",
            Affects.JOIN);
    LogicalNode first = join.left();
    while (first instanceof Join below) {
      first = below.left();
    }
    boolean goesOn =
        join.left().columnSet().intersects(read) && !first.columnSet().intersects(read);
    List<Expr> never = List.of(Literal.FALSE);
    return Filter.over(
        join.withSides(
            join.left() instanceof Join && !goesOn
                ? Filter.over(apply(join.left()), never)
                : push(join.left(), Terms.of(join.kind().padsLeft() ? List.of() : never)),
            push(join.right(), Terms.of(join.kind().padsRight() ? List.of() : never))),
        never);
  }

  @Override
  protected LogicalNode atJoin(Join written, Terms filters) {
    if (filters.all().contains(Literal.FALSE)) {
      return never(written);
    }
    Join join = new OuterJoins(workspace).narrowed(written, filters.all());
    BitSet left = join.left().columnSet();
    BitSet right = join.right().columnSet();
    // The order of terms sways the estimates, and here each half of a BETWEEN becomes a term.
    Terms above =
        Terms.of(
            filters.all().stream()
                .map(term -> term.is(Op.BETWEEN) ? ((Call) term).asComparisons() : term)
                .toList());
    JoinForm form = JoinForm.of(join);
    Terms on = Terms.of(join.expressions());
    if (form.strictness() == Strictness.ALL && join.kind().isInnerOrCross()) {
      on.with(above.take(term -> becomesKey(term, join)));
    }

    boolean picksOne = join.modifiers().any() && form.side() == Side.INNER;
    boolean leftMayShrink =
        !form.side().keepsRight() && !(picksOne && form.strictness() == Strictness.ANY);
    boolean looksUp = Rewritten.isDictionary(join.right());
    boolean rightMayShrink = !form.side().keepsLeft() && !picksOne && !looksUp;
    List<Expr> moving =
        above.take(
            term ->
                (leftMayShrink && Predicates.readsOnly(term, left))
                    || (rightMayShrink && Predicates.readsOnly(term, right)));
    List<Call> keys =
        join.syntax() == Join.Syntax.BUFFERED
            ? List.of()
            : JoinCondition.of(join, on.all()).equalities();
    Terms toLeft = Terms.of(on.takeIf(join.kind().requiresRight(), left));
    Terms toRight =
        Terms.of(
            on.takeIf(
                join.kind().requiresLeft() && !looksUp && !join.condition().columns().isEmpty(),
                right));
    toLeft.with(
        join.kind().requiresRight()
            ? forSide(moving, left, Lists.transform(keys, Call::mirrored), join.right())
            : onlyOf(moving, left, leftMayShrink));
    toRight.with(
        join.kind().requiresLeft() && !looksUp
            ? forSide(moving, right, keys, join.left())
            : onlyOf(moving, right, rightMayShrink));

    above.take(Conditions.ALWAYS::equals);
    List<Expr> ors = above.all();
    return above.over(
        join.on(on.all())
            .withSides(
                into(
                    join.left(),
                    toLeft,
                    leftMayShrink ? impliedBy(ors, left) : List.of(),
                    !moving.isEmpty()),
                into(
                    join.right(),
                    toRight,
                    rightMayShrink ? impliedBy(ors, right) : List.of(),
                    !moving.isEmpty())));
  }

  /** What an OR implies goes on down only if another term has moved; else it stays on the side. */
  private LogicalNode into(LogicalNode side, Terms terms, List<Expr> implied, boolean anyMoved) {
    if (anyMoved || implied.isEmpty() || !terms.all().isEmpty()) {
      return push(side, terms.with(implied));
    }
    return new Filter(apply(side), Expr.and(implied), Clause.IMPLIED, side.position());
  }

  private static List<Expr> onlyOf(List<Expr> terms, BitSet side, boolean mayShrink) {
    return Terms.of(terms).takeIf(mayShrink, side);
  }

  /** The terms of one side, and those over the other's keys, which are the first of each pair. */
  private List<Expr> forSide(List<Expr> terms, BitSet own, List<Call> keys, LogicalNode other) {
    List<Expr> keysBelow = new ArrayList<>();
    for (LogicalNode node = other;
        node instanceof Join below && below.kind().isInnerOrCross();
        node = below.left()) {
      keysBelow.addAll(below.condition().conjuncts());
    }
    keysBelow.removeIf(term -> !(term instanceof Call key && haveOneType(key)));
    EqualColumns equal = new EqualColumns(keysBelow);
    Map<Integer, Integer> partners = new HashMap<>();
    for (Call key : keys) {
      if (haveOneType(key)) {
        equal
            .classOf(((ColumnRef) key.arg(0)).id())
            .forEach(id -> partners.putIfAbsent(id, ((ColumnRef) key.arg(1)).id()));
      }
    }
    return terms.stream()
        .map(term -> term.renamed(partners))
        .filter(term -> Predicates.readsOnly(term, own))
        .toList();
  }

  private boolean haveOneType(Call key) {
    return key.op().isEquality()
        && key.arg(0) instanceof ColumnRef first
        && key.arg(1) instanceof ColumnRef second
        && workspace.haveOneType(first, second);
  }

  /** An equality above an inner join becomes its key, unless it needs a cast. */
  private boolean becomesKey(Expr term, Join join) {
    return term instanceof Call key
        && key.is(Op.EQ)
        && !JoinCondition.of(join, List.of(term)).equalities().isEmpty()
        && !(key.arg(0) instanceof ColumnRef first
            && key.arg(1) instanceof ColumnRef second
            && workspace.differInType(first, second));
  }

  /** From {@code (a AND x) OR (b AND y)} follows {@code a OR b} for the side of a and b. */
  private static List<Expr> impliedBy(List<Expr> terms, BitSet side) {
    List<Expr> implied = new ArrayList<>();
    for (Expr term : terms) {
      List<Expr> branches =
          term.disjuncts().stream()
              .map(branch -> Expr.and(Terms.of(List.of(branch)).takeIf(true, side)))
              .toList();
      if (branches.size() > 1 && !branches.contains(Literal.TRUE)) {
        implied.add(Expr.or(branches));
      }
    }
    return implied;
  }
}

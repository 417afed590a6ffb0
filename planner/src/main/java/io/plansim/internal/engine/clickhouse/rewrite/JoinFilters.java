package io.plansim.internal.engine.clickhouse.rewrite;

import static io.plansim.internal.engine.clickhouse.rewrite.FilterPlacement.take;
import static io.plansim.internal.logical.analysis.Predicates.readsOnly;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.analysis.JoinCondition;
import io.plansim.internal.logical.analysis.Predicates;
import io.plansim.internal.sql.clickhouse.JoinForm;
import io.plansim.internal.sql.clickhouse.JoinForm.Side;
import io.plansim.internal.sql.clickhouse.JoinForm.Strictness;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the filters at and above one join do to it: they may make it inner, give it keys, or move to
 * its sides. A side that gets any filter loses its row estimate unless the key prunes, so each of
 * these rules can change the build side.
 */
final class JoinFilters {
  private final Rewritten query;
  private final boolean fillsWithNulls;
  private final BitSet left;
  private final BitSet right;
  private final List<Expr> above;
  private final List<Expr> on;
  private final List<Expr> toLeft = new ArrayList<>();
  private final List<Expr> toRight = new ArrayList<>();
  private Join join;

  /** Leaves in {@code above} the terms that stay there. */
  JoinFilters(Join written, List<Expr> above, Rewritten query, boolean fillsWithNulls) {
    this.query = query;
    this.fillsWithNulls = fillsWithNulls;
    this.left = written.left().columnSet();
    this.right = written.right().columnSet();
    this.above = above;
    this.on = new ArrayList<>(Predicates.factorOr(written.condition()).conjuncts());
    this.join = written;
    narrow();
    if (query.buffered().contains(written.position())) {
      return;
    }
    JoinForm form = query.formOf(join);
    if (form.strictness() == Strictness.ALL
        && (form.side() == Side.INNER || form.side().isProduct())) {
      on.addAll(take(above, term -> !JoinCondition.of(term, left, right).equalities().isEmpty()));
    }
    moveDown(form);
    boolean gainedKeys = join.kind() == JoinKind.CROSS && !on.isEmpty();
    join = join.with(gainedKeys ? JoinKind.INNER : join.kind(), Expr.and(on));
  }

  Join join() {
    return join;
  }

  List<Expr> toLeft() {
    return toLeft;
  }

  List<Expr> toRight() {
    return toRight;
  }

  /** An outer join keeps no unmatched rows that a filter above would drop. */
  private void narrow() {
    if (!join.kind().isOuter() || query.formOf(join).strictness() == Strictness.ASOF) {
      return;
    }
    boolean keepsLeft = join.kind().keepsUnmatchedLeft() && !rejectsFill(right);
    boolean keepsRight = join.kind().keepsUnmatchedRight() && !rejectsFill(left);
    if (!join.modifiers().any()) {
      JoinKind one = keepsLeft ? JoinKind.LEFT : keepsRight ? JoinKind.RIGHT : JoinKind.INNER;
      join = join.with(keepsLeft && keepsRight ? JoinKind.FULL : one, join.condition());
    } else if (!keepsLeft && !keepsRight) {
      JoinKind semi = join.kind() == JoinKind.LEFT ? JoinKind.LEFT_SEMI : JoinKind.RIGHT_SEMI;
      // An aggregated subquery has one row for each key, so ANY restricts nothing.
      boolean unique =
          join.syntax() == Join.Syntax.SUBQUERY && !join.left().all(Aggregate.class).isEmpty();
      join =
          Join.of(
              join.left(),
              join.right(),
              unique ? JoinKind.INNER : semi,
              join.condition(),
              join.position());
    }
  }

  private boolean rejectsFill(BitSet side) {
    boolean nulls = fillsWithNulls || join.syntax() == Join.Syntax.SUBQUERY;
    return DefaultValues.areRejected(
        above, side, id -> nulls ? Expr.Literal.NULL : DefaultValues.of(query.query().column(id)));
  }

  private void moveDown(JoinForm form) {
    Side side = form.side();
    boolean picksOne = form.strictness() == Strictness.ANY || form.strictness() == Strictness.ASOF;
    boolean leftMayShrink =
        !side.keepsRight() && !(form.strictness() == Strictness.ANY && side == Side.INNER);
    boolean rightMayShrink = !side.keepsLeft() && !(picksOne && side == Side.INNER);
    List<Expr> fromLeft = leftMayShrink ? take(above, term -> readsOnly(term, left)) : List.of();
    List<Expr> fromRight = rightMayShrink ? take(above, term -> readsOnly(term, right)) : List.of();
    toLeft.addAll(fromLeft);
    toRight.addAll(fromRight);
    if (leftMayShrink) {
      toLeft.addAll(impliedBy(above, left));
    }
    if (rightMayShrink) {
      toRight.addAll(impliedBy(above, right));
    }

    boolean dropsUnmatchedLeft = !join.kind().keepsUnmatchedLeft();
    boolean dropsUnmatchedRight = !join.kind().keepsUnmatchedRight();
    List<Expr> ofKeys = new ArrayList<>(fromLeft);
    ofKeys.addAll(fromRight);
    on.stream()
        .filter(term -> readsOnly(term, left) || readsOnly(term, right))
        .forEach(ofKeys::add);
    if (dropsUnmatchedLeft) {
      toLeft.addAll(copied(ofKeys, 1));
      toLeft.addAll(take(on, term -> readsOnly(term, left) && !term.columns().isEmpty()));
    }
    if (dropsUnmatchedRight) {
      toRight.addAll(copied(ofKeys, 0));
      toRight.addAll(take(on, term -> readsOnly(term, right) && !term.columns().isEmpty()));
    }
  }

  /** The terms that read only one side's key columns, restated for the other side. */
  private List<Expr> copied(List<Expr> terms, int fromSide) {
    Map<Integer, Expr> partner = new HashMap<>();
    for (Call key : JoinCondition.of(Expr.and(on), left, right).equalities()) {
      if (key.arg(fromSide) instanceof ColumnRef own
          && key.arg(1 - fromSide) instanceof ColumnRef other
          && typeOf(own).equals(typeOf(other))) {
        equalTo(own, fromSide == 0 ? join.left() : join.right())
            .forEach(id -> partner.putIfAbsent(id, other));
      }
    }
    return terms.stream()
        .filter(
            term ->
                !term.columns().isEmpty() && term.columns().stream().allMatch(partner::containsKey))
        .map(term -> term.substitute(column -> partner.getOrDefault(column.id(), column)))
        .toList();
  }

  /** A column, and those that the inner joins at the top of its side make equal to it. */
  private static Set<Integer> equalTo(ColumnRef column, LogicalNode side) {
    List<Expr> keys = new ArrayList<>();
    for (LogicalNode node = side;
        node instanceof Join below && below.kind().isInnerOrCross();
        node = below.left()) {
      keys.addAll(below.condition().conjuncts());
    }
    return new EqualColumns(keys).classOf(column.id());
  }

  private ColumnType typeOf(ColumnRef column) {
    return query.query().column(column.id()).type();
  }

  /** From {@code (a AND x) OR (b AND y)} follows {@code a OR b} for the side of a and b. */
  private static List<Expr> impliedBy(List<Expr> terms, BitSet side) {
    List<Expr> implied = new ArrayList<>();
    for (Expr term : terms) {
      List<Expr> branches =
          term.disjuncts().stream()
              .map(
                  branch ->
                      Expr.and(
                          take(new ArrayList<>(branch.conjuncts()), part -> readsOnly(part, side))))
              .toList();
      if (branches.size() > 1 && !branches.contains(Expr.Literal.TRUE)) {
        implied.add(Expr.or(branches));
      }
    }
    return implied;
  }
}

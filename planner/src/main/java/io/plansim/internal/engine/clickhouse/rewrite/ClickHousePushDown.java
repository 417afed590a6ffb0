package io.plansim.internal.engine.clickhouse.rewrite;

import com.google.common.collect.Lists;
import io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.QueryColumn;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.logical.Window;
import io.plansim.internal.logical.analysis.EqualColumns;
import io.plansim.internal.logical.analysis.JoinCondition;
import io.plansim.internal.logical.analysis.NullRejection;
import io.plansim.internal.logical.analysis.Predicates;
import io.plansim.internal.logical.rewrite.FilterPushDown;
import io.plansim.internal.logical.rewrite.Terms;
import io.plansim.internal.sql.clickhouse.JoinForm;
import io.plansim.internal.sql.clickhouse.JoinForm.Side;
import io.plansim.internal.sql.clickhouse.JoinForm.Strictness;
import java.math.BigDecimal;
import java.time.LocalDate;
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
  private final boolean fillsWithNulls;

  ClickHousePushDown(ClickHouseWorkspace workspace) {
    this.workspace = workspace;
    this.fillsWithNulls = workspace.session().current().get(ClickHouseSettings.JOIN_USE_NULLS);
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
    Terms terms = super.merged(filter, above);
    terms.take(this::isAlwaysTrue);
    return terms;
  }

  private boolean isAlwaysTrue(Expr term) {
    if (!fillsWithNulls
        && term instanceof Call call
        && call.name().equals(Op.IS_NOT_NULL.symbol())
        && call.arg(0) instanceof ColumnRef column) {
      QueryColumn.Origin origin = workspace.columns().get(column.id()).origin();
      return origin != null && !origin.column().nullable();
    }
    return term instanceof Literal literal && literal.isTrue();
  }

  @Override
  protected LogicalNode atJoin(Join written, Terms above) {
    Join join = narrowed(written, above.all());
    if (workspace.buffered.contains(join.position())) {
      return above.over(join.mapInputs(this::apply));
    }
    BitSet left = join.left().columnSet();
    BitSet right = join.right().columnSet();
    JoinForm form = workspace.bound.formOf(join);
    Side side = form.side();
    Terms on = Terms.of(List.of(Predicates.factorOr(join.condition())));
    if (form.strictness() == Strictness.ALL && join.kind().isInnerOrCross()) {
      on.with(above.take(term -> !JoinCondition.of(term, left, right).equalities().isEmpty()));
    }

    boolean picksOne = join.modifiers().any() && side == Side.INNER;
    boolean leftMayShrink =
        !side.keepsRight() && !(picksOne && form.strictness() == Strictness.ANY);
    boolean rightMayShrink = !side.keepsLeft() && !picksOne;
    Terms toLeft = Terms.of(above.takeIf(leftMayShrink, left));
    Terms toRight = Terms.of(above.takeIf(rightMayShrink, right));
    List<Expr> oneSided = Terms.of(toLeft.all()).with(toRight.all()).with(on.all()).all();
    toLeft.with(leftMayShrink ? impliedBy(above.all(), left) : List.of());
    toRight.with(rightMayShrink ? impliedBy(above.all(), right) : List.of());

    List<Call> keys = JoinCondition.of(join, on.all()).equalities();
    if (join.kind().requiresRight()) {
      toLeft.with(copied(oneSided, Lists.transform(keys, Call::mirrored), join.right()));
      toLeft.with(on.take(term -> Predicates.readsOnly(term, left) && !term.columns().isEmpty()));
    }
    if (join.kind().requiresLeft()) {
      toRight.with(copied(oneSided, keys, join.left()));
      toRight.with(on.take(term -> Predicates.readsOnly(term, right) && !term.columns().isEmpty()));
    }
    return above.over(
        join.on(on.all()).withSides(push(join.left(), toLeft), push(join.right(), toRight)));
  }

  /** An outer join keeps no unmatched rows that a filter above would drop. */
  private Join narrowed(Join join, List<Expr> above) {
    if (!join.kind().isOuter() || workspace.bound.formOf(join).strictness() == Strictness.ASOF) {
      return join;
    }
    boolean nulls = fillsWithNulls || join.syntax() == Join.Syntax.SUBQUERY;
    JoinKind kind =
        join.narrowed(
            side ->
                NullRejection.BY_EVALUATION.rejects(
                    Expr.and(above),
                    column ->
                        !side.get(column.id())
                            ? column
                            : nulls ? Literal.NULL : defaultOf(column)));
    if (!join.modifiers().any()) {
      return join.with(kind, join.condition());
    }
    if (kind != JoinKind.INNER) {
      return join;
    }
    // An aggregated subquery has one row for each key, so ANY restricts nothing.
    boolean unique =
        join.syntax() == Join.Syntax.SUBQUERY && !join.left().all(Aggregate.class).isEmpty();
    JoinKind semi = join.kind() == JoinKind.LEFT ? JoinKind.LEFT_SEMI : JoinKind.RIGHT_SEMI;
    return Join.of(
        join.left(), join.right(), unique ? kind : semi, join.condition(), join.position());
  }

  /** A missing match is zeros and empty strings, so {@code WHERE r.kind = 0} keeps a join outer. */
  private Expr defaultOf(ColumnRef padded) {
    QueryColumn column = workspace.columns().get(padded.id());
    if (column.origin() != null && column.origin().column().statedNullable().orElse(false)) {
      return Literal.NULL;
    }
    return switch (column.type().kind()) {
      case STRING -> new Literal("");
      case DATE, TIMESTAMP -> new Literal(LocalDate.EPOCH);
      case LIST, DICT, STRUCT, TUPLE -> padded;
      default -> new Literal(BigDecimal.ZERO);
    };
  }

  /**
   * The terms that read only the keys' first columns, which are {@code side}'s, over the second.
   */
  private List<Expr> copied(List<Expr> terms, List<Call> keys, LogicalNode side) {
    List<Expr> keysBelow = new ArrayList<>();
    for (LogicalNode node = side;
        node instanceof Join below && below.kind().isInnerOrCross();
        node = below.left()) {
      keysBelow.addAll(below.condition().conjuncts());
    }
    EqualColumns equal = new EqualColumns(keysBelow);
    Map<Integer, Integer> partners = new HashMap<>();
    for (Call key : keys) {
      if (key.arg(0) instanceof ColumnRef own
          && key.arg(1) instanceof ColumnRef other
          && workspace.type(own.id()).equals(workspace.type(other.id()))) {
        equal.classOf(own.id()).forEach(id -> partners.putIfAbsent(id, other.id()));
      }
    }
    return terms.stream()
        .filter(
            term ->
                !term.columns().isEmpty()
                    && term.columns().stream().allMatch(partners::containsKey))
        .map(term -> term.renamed(partners))
        .toList();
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

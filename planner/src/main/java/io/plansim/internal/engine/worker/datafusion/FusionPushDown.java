package io.plansim.internal.engine.worker.datafusion;

import com.google.common.collect.Lists;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.logical.analysis.EqualColumns;
import io.plansim.internal.logical.analysis.JoinCondition;
import io.plansim.internal.logical.analysis.NullRejection;
import io.plansim.internal.logical.rewrite.PlainPushDown;
import io.plansim.internal.logical.rewrite.PushedTerms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** DataFusion at joins: it narrows outer ones, and tests a key's filters on the other side too. */
final class FusionPushDown extends PlainPushDown {
  private static final int LONGEST_SPELLED_LIST = 3;

  @Override
  protected LogicalNode atJoin(Join join, PushedTerms above) {
    Expr filter = Expr.and(above.all().stream().filter(FusionPushDown::narrowsJoins).toList());
    JoinKind kind =
        join.narrowed(side -> NullRejection.BY_OPERATORS.rejectsNulls(filter, side::get));
    return super.atJoin(join.with(kind, join.condition()), above);
  }

  /** LIKE does not, nor an IN list too long to be spelled out as equalities. */
  private static boolean narrowsJoins(Expr term) {
    return !term.is(Op.LIKE)
        && !term.is(Op.ILIKE)
        && !(term.is(Op.IN) && ((Call) term).argsAfterFirst().size() > LONGEST_SPELLED_LIST);
  }

  @Override
  protected void infer(Join join, Placed terms) {
    List<Call> keys = JoinCondition.of(join, terms.on().all()).equalities();
    // A test that stays above an outer join drops its unmatched rows, so it may be copied too.
    List<Expr> ofLeft = terms.above().all();
    List<Expr> ofRight = ofLeft;
    if (join.kind().isInnerOrCross()) {
      ofLeft = facts(join.left(), new ArrayList<>(terms.toLeft().all()));
      ofRight = facts(join.right(), new ArrayList<>(terms.toRight().all()));
    }
    if (join.kind().isInnerOrCross() || join.kind() == JoinKind.RIGHT) {
      terms.toRight().with(copied(ofLeft, keys));
    }
    if (join.kind().isInnerOrCross() || join.kind() == JoinKind.LEFT) {
      terms.toLeft().with(copied(ofRight, Lists.transform(keys, Call::mirrored)));
    }
  }

  /** The tests against constants that hold of each key's first column, restated for its second. */
  private static List<Expr> copied(List<Expr> facts, List<Call> keys) {
    EqualColumns equal = new EqualColumns(facts);
    List<Expr> copies = new ArrayList<>();
    for (Call key : keys) {
      if (key.arg(0) instanceof ColumnRef own && key.arg(1) instanceof ColumnRef other) {
        for (Expr fact : facts) {
          BitSet read = fact.columns();
          if (read.cardinality() == 1
              && equal.classOf(own.id()).contains(read.nextSetBit(0))
              && NullRejection.BY_OPERATORS.rejectsNulls(fact, read::get)) {
            copies.add(fact.substitute(column -> other));
          }
        }
      }
    }
    return copies;
  }

  /** Adds conjuncts that are true of every row that a node gives. */
  private static List<Expr> facts(LogicalNode node, List<Expr> facts) {
    if (node instanceof Filter filter) {
      facts.addAll(filter.condition().conjuncts());
    }
    if (node instanceof Join join) {
      if (!join.kind().keepsUnmatchedLeft() && !join.kind().keepsUnmatchedRight()) {
        facts.addAll(join.condition().conjuncts());
      }
      if (!join.kind().keepsUnmatchedRight()) {
        facts(join.left(), facts);
      }
      if (!join.kind().keepsUnmatchedLeft()) {
        facts(join.right(), facts);
      }
    } else if (node instanceof Subquery subquery) {
      facts(subquery.input(), facts);
    } else if (node instanceof LogicalNode.Unary unary
        && !(node instanceof Aggregate sets && sets.hasGroupingSets())) {
      facts(unary.input(), facts);
    }
    return facts;
  }
}

package io.plansim.internal.engine.clickhouse.join;

import io.plansim.internal.engine.Rejection;
import io.plansim.internal.engine.clickhouse.rewrite.Rewritten;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.analysis.JoinCondition;
import io.plansim.internal.sql.syntax.JoinForm;
import io.plansim.internal.sql.syntax.JoinForm.Side;
import io.plansim.internal.sql.syntax.JoinForm.Strictness;
import java.util.BitSet;
import java.util.List;

/**
 * All that the choice of an algorithm reads of a join, once its sides are settled.
 *
 * @param label as ClickHouse spells it, such as {@code LEFT SEMI}
 * @param hasOneSidedTerm whether ON keeps a test of one side that could not become a filter
 */
record JoinShape(
    Side side,
    Strictness strictness,
    Keys keys,
    boolean hasOneSidedTerm,
    Lookup lookup,
    String label) {
  /** Whether the right side is a dictionary, and whether it is joined on its key alone. */
  enum Lookup {
    NONE,
    DICTIONARY,
    BY_KEY
  }

  /** What matches the rows. */
  enum Keys {
    /** CROSS JOIN or a comma. */
    PRODUCT,
    /** An ON that compares no columns of the two sides. */
    CONSTANT,
    /** An ON that compares them, but by no equality. */
    NO_EQUALITY,
    EQUALITIES,
    /** Equalities, and a further test of both sides that the join itself must make. */
    EQUALITIES_AND_MORE,
    /** An OR with an equality in each branch. */
    ALTERNATIVES
  }

  static JoinShape of(Join join, JoinForm form) {
    JoinCondition condition = JoinCondition.of(join);
    Side side = form.side().isProduct() ? Side.INNER : form.side();
    Keys keys = form.side().isProduct() ? Keys.PRODUCT : keysOf(join, condition, form);
    if (form.strictness() == Strictness.ANY && side == Side.FULL) {
      throw new Rejection("unsupported-join", "ClickHouse has no ANY FULL JOIN", join.position());
    }
    if (form.strictness() == Strictness.ASOF
        && (condition.equalities().isEmpty() || condition.inequalities().size() != 1)) {
      throw new Rejection(
          "unsupported-join",
          "an ASOF JOIN needs an equality and exactly one inequality",
          join.position());
    }
    return of(
        side,
        form.strictness(),
        keys,
        !condition.leftOnly().isEmpty() || !condition.rightOnly().isEmpty(),
        lookupOf(join, condition));
  }

  private static Lookup lookupOf(Join join, JoinCondition condition) {
    if (!Rewritten.isDictionary(join.right())) {
      return Lookup.NONE;
    }
    Scan dictionary = (Scan) join.right();
    List<Expr> key =
        dictionary.table().primaryKey().stream()
            .<Expr>map(name -> new ColumnRef(dictionary.idOf(name)))
            .toList();
    boolean byKey =
        condition.onlyCompares()
            && condition.comparisons().size() == 1
            && key.equals(
                condition.equalities().stream().map(equality -> equality.arg(1)).toList());
    return byKey ? Lookup.BY_KEY : Lookup.DICTIONARY;
  }

  private static JoinShape of(
      Side side, Strictness strictness, Keys keys, boolean hasOneSidedTerm, Lookup lookup) {
    String label =
        strictness == Strictness.ALL ? side.name() : side.name() + " " + strictness.name();
    return new JoinShape(
        side, strictness, keys, hasOneSidedTerm, lookup, keys == Keys.PRODUCT ? "CROSS" : label);
  }

  private static Keys keysOf(Join join, JoinCondition condition, JoinForm form) {
    int mixed = condition.comparisons().size() + condition.other().size();
    if (!condition.equalities().isEmpty()) {
      // An inner join leaves its other tests to a filter behind it.
      boolean filtersLater = form.side() == Side.INNER && form.strictness() == Strictness.ALL;
      return mixed == condition.equalities().size()
              || filtersLater
              || form.strictness() == Strictness.ASOF
          ? Keys.EQUALITIES
          : Keys.EQUALITIES_AND_MORE;
    }
    BitSet left = join.left().columnSet();
    BitSet right = join.right().columnSet();
    boolean alternatives =
        condition.other().stream()
            .anyMatch(
                term ->
                    term.disjuncts().stream()
                        .allMatch(
                            branch ->
                                !JoinCondition.of(branch, left, right).equalities().isEmpty()));
    return alternatives
        ? Keys.ALTERNATIVES
        : join.condition().columns().isEmpty() ? Keys.CONSTANT : Keys.NO_EQUALITY;
  }

  JoinShape swapped() {
    return of(side.swapped(), strictness, keys, hasOneSidedTerm, Lookup.NONE);
  }

  boolean testsAllPairs() {
    return isPlainInner() && keys != Keys.EQUALITIES && keys != Keys.ALTERNATIVES;
  }

  boolean isPlainInner() {
    return side == Side.INNER && strictness == Strictness.ALL;
  }

  /** Whether the mirrored join is one that the merge algorithms may lack. */
  boolean isOneSided() {
    return strictness != Strictness.ALL && side != Side.INNER;
  }

  /** A filter built from the right side may drop left rows only if unmatched ones are not kept. */
  boolean takesRuntimeFilter() {
    return strictness == Strictness.SEMI || (strictness != Strictness.ASOF && !side.keepsLeft());
  }

  boolean suitsPartialMerge() {
    return strictness == Strictness.ALL
        || (strictness == Strictness.ANY && side != Side.RIGHT)
        || (strictness == Strictness.SEMI && side == Side.LEFT);
  }

  boolean suitsFullSortingMerge() {
    return strictness != Strictness.SEMI && strictness != Strictness.ANTI;
  }

  boolean suitsDirect() {
    return lookup == Lookup.BY_KEY
        && (isPlainInner() || (side == Side.LEFT && strictness != Strictness.ASOF));
  }
}

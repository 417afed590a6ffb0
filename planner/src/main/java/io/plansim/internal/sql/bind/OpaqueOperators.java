package io.plansim.internal.sql.bind;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.sql.rel.OpaqueFunction;
import io.plansim.internal.sql.rel.RelTypes;

/**
 * The opaque operators that carry a meaning through Calcite to lowering. Calcite takes operators of
 * one name for the same, so a name holds all that tells two apart.
 */
final class OpaqueOperators {
  /** Gives a clause's condition the type that the validator asks for. */
  static final OpaqueFunction CONDITION = new Condition();

  private OpaqueOperators() {}

  static final class Condition extends OpaqueFunction {
    private Condition() {
      super(Op.AND, "$CONDITION", RelTypes.of(ColumnType.BOOL, true));
    }
  }

  static final class Value extends OpaqueFunction {
    final Expr value;

    Value(Expr value) {
      super(Op.FUNCTION, name(value), RelTypes.ANY);
      this.value = value;
    }

    private static String name(Expr value) {
      Object known = value instanceof Expr.Literal literal ? literal.value() : value;
      return (known instanceof String ? "'" : "$") + known;
    }
  }

  /** Its query is validated and converted by itself. Within one SELECT, equal texts are equal. */
  static final class SubqueryUse extends OpaqueFunction {
    final Subquery.Kind use;
    final boolean global;
    final QueryNode query;
    final Position position;

    SubqueryUse(Subquery.Kind use, boolean global, QueryNode query, Position position) {
      super(Op.FUNCTION, "$" + use + position.text(), RelTypes.ANY);
      this.use = use;
      this.global = global;
      this.query = query;
      this.position = position;
    }
  }

  /** A column that Calcite need not look up; {@code isOuter} if its item is outside the SELECT. */
  static final class ItemColumn extends OpaqueFunction {
    final FromItem item;
    final int index;
    final boolean isOuter;

    ItemColumn(FromItem item, int index, boolean isOuter) {
      super(Op.FUNCTION, "$" + item.key + "." + index, RelTypes.ANY);
      this.item = item;
      this.index = index;
      this.isOuter = isOuter;
    }
  }

  static final class Over extends OpaqueFunction {
    final CallNode.WindowShape shape;
    final Position position;

    Over(CallNode.WindowShape shape, Position position) {
      super(Op.FUNCTION, shape.toString(), RelTypes.ANY);
      this.shape = shape;
      this.position = position;
    }
  }
}

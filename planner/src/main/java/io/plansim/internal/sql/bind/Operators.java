package io.plansim.internal.sql.bind;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Subquery;
import io.plansim.internal.sql.rel.OpaqueFunction;
import io.plansim.internal.sql.rel.RelTypes;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The opaque operators that carry a meaning through Calcite to lowering. Calcite takes operators of
 * one name for the same, so a name holds all that tells two apart.
 */
final class Operators {
  /** Gives a clause's condition the type that the validator asks for. */
  static final OpaqueFunction CONDITION = new Condition();

  private static final Map<Op, OpaqueFunction> BY_OP = new EnumMap<>(Op.class);

  static {
    for (Op op : Op.values()) {
      BY_OP.put(op, OpaqueFunction.of(op, op.symbol()));
    }
  }

  private Operators() {}

  static OpaqueFunction of(Op op) {
    return requireNonNull(BY_OP.get(op));
  }

  static final class Condition extends OpaqueFunction {
    private Condition() {
      super(Op.FUNCTION, "$CONDITION", RelTypes.of(ColumnType.BOOL, true));
    }
  }

  /** A question mark. */
  static final class Parameter extends OpaqueFunction {
    final int index;

    Parameter(int index) {
      super(Op.FUNCTION, "?" + index, RelTypes.ANY);
      this.index = index;
    }
  }

  /** Its operands are the left side of an IN, then an EXISTS that holds the query. */
  static final class SubqueryUse extends OpaqueFunction {
    final Subquery.Kind use;
    final Position position;

    SubqueryUse(Subquery.Kind use, Position position) {
      super(Op.FUNCTION, "$" + use, RelTypes.ANY);
      this.use = use;
      this.position = position;
    }
  }

  /** A column of a FROM item outside the current SELECT. */
  static final class OuterColumn extends OpaqueFunction {
    final Marker item;
    final int field;

    OuterColumn(Marker item, int field) {
      super(Op.FUNCTION, "$OUTER" + item.getId() + "." + field, RelTypes.ANY);
      this.item = item;
      this.field = field;
    }
  }

  /** A window function. Its operands are the arguments, filter, partition keys and order keys. */
  static final class Over extends OpaqueFunction {
    record Shape(
        String function,
        boolean distinct,
        boolean filtered,
        int partitionKeys,
        List<Boolean> descending,
        String frame) {}

    final Shape shape;
    final Position position;

    Over(Shape shape, Position position) {
      super(Op.FUNCTION, shape.toString(), RelTypes.ANY);
      this.shape = shape;
      this.position = position;
    }
  }
}

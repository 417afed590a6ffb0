package io.plansim.internal.engine.clickhouse.order;

import com.google.common.collect.RangeSet;
import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.analysis.ConstantValues;
import io.plansim.internal.logical.analysis.Ranges;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Where a constant lies among a column's values: on the number line of its bounds, or as text. */
record Place(double number, String text) implements Comparable<Place> {
  private static final Comparator<Place> ORDER =
      Comparator.comparingDouble(Place::number).thenComparing(Place::text);

  /** Null if the engine would convert the column, not the constant, and so use no statistics. */
  static @Nullable Place of(@Nullable Object constant, Column column) {
    ColumnType type = column.type();
    if (column.clickHouse().isEnum()) {
      Object number =
          constant instanceof String name ? column.clickHouse().enumNumbers().get(name) : constant;
      return number instanceof Number known ? new Place(known.doubleValue(), "") : null;
    }
    if (constant == null
        || !fits(
            constant instanceof BigDecimal number && number.scale() != 0,
            constant instanceof LocalDateTime,
            type)) {
      return null;
    }
    if (!type.isFixedWidth()) {
      return new Place(0, constant.toString());
    }
    Object value =
        type.isTemporal() && constant instanceof String text ? ConstantValues.moment(text) : null;
    return Bound.parse((value == null ? constant : value).toString(), type)
        .map(bound -> new Place(bound.value(), ""))
        .orElse(null);
  }

  /** Whether a column's type holds a constant that is a float, or has a time of day. */
  static boolean fits(boolean isFloat, boolean hasTime, ColumnType type) {
    return isFloat
        ? type.kind() == ColumnType.Kind.FLOAT || type.kind() == ColumnType.Kind.DOUBLE
        : !(hasTime && type.kind() == ColumnType.Kind.DATE);
  }

  /** The values in this relation to it. Of whole numbers, {@code < 5} is {@code <= 4}. */
  RangeSet<Place> compared(Op op, Column column) {
    boolean whole =
        column.type().isInteger()
            || column.clickHouse().isEnum()
            || (column.type().isTemporal() && !column.clickHouse().typeName().equals("DateTime64"));
    if (whole && (op == Op.LT || op == Op.GT)) {
      return Ranges.compared(
          op == Op.LT ? Op.LE : Op.GE, new Place(number + (op == Op.LT ? -1 : 1), ""));
    }
    return Ranges.compared(op, this);
  }

  @Override
  public int compareTo(Place other) {
    return ORDER.compare(this, other);
  }
}

package io.plansim.internal.engine.yql.join;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.yql.flow.FieldLists;
import io.plansim.internal.engine.yql.logical.Field;
import java.util.function.BiPredicate;

/** What the types of two paired keys mean for a join. A type that is not known fits any other. */
final class KeyTypes {
  private KeyTypes() {}

  /** Whether this side's key must be cast to the type that both have in common. */
  static boolean isCast(KeyColumns own, KeyColumns other) {
    return anyPair(own, other, (type, wider) -> !holds(type, wider));
  }

  /** Whether some value of this side has no equal in the other's type, and so becomes NULL. */
  static boolean castCanFail(KeyColumns own, KeyColumns other) {
    return anyPair(
        own,
        other,
        (type, target) ->
            type.isInteger() && target.isInteger() && !holds(type, target) && !holds(target, type));
  }

  static boolean differ(KeyColumns left, KeyColumns right) {
    return anyPair(left, right, (one, other) -> true);
  }

  private static boolean holds(ColumnType wide, ColumnType narrow) {
    if (wide.isInteger() && narrow.isInteger()) {
      return wide.kind() == ColumnType.Kind.INT64 && narrow.kind() == ColumnType.Kind.INT32;
    }
    return wide.isInteger() == narrow.isInteger()
        ? wide.widthBytes() > narrow.widthBytes()
        : narrow.isInteger();
  }

  private static boolean anyPair(
      KeyColumns own, KeyColumns other, BiPredicate<ColumnType, ColumnType> test) {
    for (int place = 0; place < own.ids().length; place++) {
      Field one = own.fields().get(place);
      Field two = other.fields().get(place);
      boolean known = !FieldLists.isOfUnknownType(one) && !FieldLists.isOfUnknownType(two);
      if (known && !one.type().equals(two.type()) && test.test(one.type(), two.type())) {
        return true;
      }
    }
    return false;
  }
}

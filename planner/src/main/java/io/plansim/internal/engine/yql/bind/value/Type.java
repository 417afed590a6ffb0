package io.plansim.internal.engine.yql.bind.value;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.ColumnType.Kind;
import io.plansim.internal.catalog.ColumnType.Member;
import java.util.List;

/** A value's type as finely as a catalog tells types apart; {@link #UNKNOWN} if it is not known. */
public record Type(ColumnType base, boolean nullable) {
  public static final Type UNKNOWN = new Type(ColumnType.ANY, true);
  public static final Type BOOL = of(ColumnType.BOOL);
  public static final Type INT32 = of(ColumnType.INT32);
  public static final Type INT64 = of(ColumnType.INT64);
  public static final Type UINT64 = of(ColumnType.UINT64);
  public static final Type DOUBLE = of(ColumnType.DOUBLE);
  public static final Type STRING = of(ColumnType.STRING);

  private static final int MOST_NESTED_MEMBERS = 500;
  private static final List<Kind> WIDENING =
      List.of(Kind.INT32, Kind.INT64, Kind.UINT64, Kind.FLOAT, Kind.DOUBLE, Kind.DECIMAL);

  public static Type of(ColumnType base) {
    return new Type(base, false);
  }

  /** A container type. One that nests past all real use forgets its members. */
  static Type container(Kind kind, List<Member> members) {
    int nested = 0;
    for (Member member : members) {
      nested += nestedMembers(member.type());
    }
    return of(new ColumnType(kind, 0, 0, nested > MOST_NESTED_MEMBERS ? List.of() : members));
  }

  private static int nestedMembers(ColumnType type) {
    return type.members().stream().mapToInt(member -> 1 + nestedMembers(member.type())).sum();
  }

  public Type list() {
    return container(Kind.LIST, List.of(new Member("", base)));
  }

  public boolean is(Kind kind) {
    return base.kind() == kind;
  }

  public Type nullableIf(boolean mayBeNull) {
    return mayBeNull == nullable ? this : new Type(base, mayBeNull);
  }

  public Type optional() {
    return nullableIf(true);
  }

  public Type member(int index) {
    boolean known = index >= 0 && index < base.members().size();
    return known ? of(base.members().get(index).type()) : UNKNOWN;
  }

  /** What FLATTEN gives: a list's item, or a dict's pair of key and value. */
  public Type item() {
    return is(Kind.DICT)
        ? container(Kind.TUPLE, base.members())
        : is(Kind.LIST) ? member(0) : UNKNOWN;
  }

  /** The type that holds the values of both. An unknown one takes the other's. */
  public Type or(Type other) {
    int rank = WIDENING.indexOf(base.kind());
    boolean takesOther =
        is(Kind.ANY)
            || (rank >= 0 && WIDENING.indexOf(other.base.kind()) > rank)
            || (is(Kind.DATE) && other.is(Kind.TIMESTAMP));
    return new Type(takesOther ? other.base : base, nullable || other.nullable);
  }
}

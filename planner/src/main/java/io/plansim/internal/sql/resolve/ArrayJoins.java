package io.plansim.internal.sql.resolve;

/** The calls by which the logical tree says that ClickHouse makes a row of each array element. */
public final class ArrayJoins {
  /** The function that does so, and the mark of an ARRAY JOIN. */
  public static final String MARK = "arrayJoin";

  /** The mark of an ARRAY JOIN that a JOIN follows. */
  public static final String MARK_BEFORE_JOIN = "$arrayJoinBeforeJoin";

  /** One element of an array that an ARRAY JOIN unfolds. */
  public static final String ELEMENT = "$element";

  private ArrayJoins() {}
}

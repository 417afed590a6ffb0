package io.plansim.internal.estimate;

/** Which rows a join gives. The last three only come from the rewrite of a subquery. */
public enum JoinKind {
  INNER,
  /** CROSS JOIN or a comma, for as long as it has no condition. */
  CROSS,
  LEFT,
  RIGHT,
  FULL,
  LEFT_SEMI,
  RIGHT_SEMI,
  /** YQL's LEFT ONLY. */
  LEFT_ANTI,
  RIGHT_ANTI,
  /** The rows of either side that have no match. */
  EXCLUSION,
  /** NOT IN: an anti join in which a NULL on either side counts as a match. */
  NULL_AWARE_ANTI,
  /** Every left row, with a column that says whether it has a match. */
  MARK,
  /** A left join that finds at most one row: a scalar subquery. */
  SINGLE;

  /** The inner or outer join that keeps the unmatched rows of these sides. */
  public static JoinKind keeping(boolean left, boolean right) {
    return left ? (right ? FULL : LEFT) : (right ? RIGHT : INNER);
  }

  public boolean isInnerOrCross() {
    return this == INNER || this == CROSS;
  }

  public boolean isOuter() {
    return this == LEFT || this == RIGHT || this == FULL;
  }

  /** Whether it only chooses among the rows of one side. */
  public boolean isSemiOrAnti() {
    return !keepsLeft() || !keepsRight();
  }

  /** Whether the result has the left side's columns. */
  public boolean keepsLeft() {
    return this != RIGHT_SEMI && this != RIGHT_ANTI;
  }

  public boolean keepsRight() {
    return this != LEFT_SEMI && this != LEFT_ANTI && this != NULL_AWARE_ANTI;
  }

  /** Whether a left row without a match comes out. */
  public boolean keepsUnmatchedLeft() {
    return switch (this) {
      case LEFT, FULL, LEFT_ANTI, EXCLUSION, NULL_AWARE_ANTI, MARK, SINGLE -> true;
      case INNER, CROSS, RIGHT, LEFT_SEMI, RIGHT_SEMI, RIGHT_ANTI -> false;
    };
  }

  public boolean keepsUnmatchedRight() {
    return padsLeft() || this == RIGHT_ANTI;
  }

  /** Whether an empty left side empties the result. */
  public boolean requiresLeft() {
    return !keepsUnmatchedRight();
  }

  public boolean requiresRight() {
    return !keepsUnmatchedLeft();
  }

  /** Whether a result row may have NULL for all of the left side's columns. */
  public boolean padsLeft() {
    return this == RIGHT || this == FULL || this == EXCLUSION;
  }

  public boolean padsRight() {
    return this == LEFT || this == FULL || this == EXCLUSION || this == SINGLE;
  }

  /** The kind that gives the same rows with the two sides exchanged. */
  public JoinKind mirrored() {
    return switch (this) {
      case LEFT -> RIGHT;
      case RIGHT -> LEFT;
      case LEFT_SEMI -> RIGHT_SEMI;
      case RIGHT_SEMI -> LEFT_SEMI;
      case LEFT_ANTI -> RIGHT_ANTI;
      case RIGHT_ANTI -> LEFT_ANTI;
      case INNER, CROSS, FULL, EXCLUSION -> this;
      case NULL_AWARE_ANTI, MARK, SINGLE ->
          throw new IllegalStateException(this + " has no mirror");
    };
  }
}

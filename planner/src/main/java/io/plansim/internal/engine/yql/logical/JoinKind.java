package io.plansim.internal.engine.yql.logical;

/** YQL's ten kinds of join. */
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  LEFT_SEMI,
  RIGHT_SEMI,
  LEFT_ONLY,
  RIGHT_ONLY,
  EXCLUSION,
  CROSS;

  /** Whether an empty left side empties the result. */
  public boolean requiresLeft() {
    return switch (this) {
      case INNER, CROSS, LEFT, LEFT_ONLY, LEFT_SEMI, RIGHT_SEMI -> true;
      case RIGHT, RIGHT_ONLY, FULL, EXCLUSION -> false;
    };
  }

  public boolean requiresRight() {
    return mirrored().requiresLeft();
  }

  /** Whether the result has the left side's columns. */
  public boolean keepsLeft() {
    return this != RIGHT_SEMI && this != RIGHT_ONLY;
  }

  public boolean keepsRight() {
    return mirrored().keepsLeft();
  }

  /** Whether a result row may have NULL for all of the left side's columns. */
  public boolean padsLeft() {
    return this == RIGHT || this == FULL || this == EXCLUSION;
  }

  public boolean padsRight() {
    return mirrored().padsLeft();
  }

  /** The kind that gives the same rows with the two sides exchanged. */
  public JoinKind mirrored() {
    return switch (this) {
      case LEFT -> RIGHT;
      case RIGHT -> LEFT;
      case LEFT_SEMI -> RIGHT_SEMI;
      case RIGHT_SEMI -> LEFT_SEMI;
      case LEFT_ONLY -> RIGHT_ONLY;
      case RIGHT_ONLY -> LEFT_ONLY;
      case INNER, FULL, EXCLUSION, CROSS -> this;
    };
  }

  /** As SQL spells it, such as {@code LEFT SEMI}. */
  public String sql() {
    return name().replace('_', ' ');
  }
}

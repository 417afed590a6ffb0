package io.plansim.internal.estimate;

/** Which rows a join returns. YQL's ONLY joins are the anti joins. */
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  LEFT_SEMI,
  RIGHT_SEMI,
  LEFT_ANTI,
  RIGHT_ANTI,
  /** The rows of either side that have no match. */
  EXCLUSION,
  CROSS
}

package io.plansim.internal.logical;

/** The clause in which a condition or subquery is written. */
public enum Clause {
  PREWHERE,
  ON,
  WHERE,
  HAVING,
  QUALIFY,
  /** The select list, GROUP BY or ORDER BY. */
  SELECT
}

package io.plansim.internal.logical;

/** The clause in which a condition or subquery is written. */
public enum Clause {
  PREWHERE,
  ON,
  WHERE,
  HAVING,
  QUALIFY,
  /** Not written: what an OR above a join implies for one of its sides. */
  IMPLIED,
  /** The select list, GROUP BY or ORDER BY. */
  SELECT
}

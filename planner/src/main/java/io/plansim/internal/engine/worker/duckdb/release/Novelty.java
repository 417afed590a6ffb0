package io.plansim.internal.engine.worker.duckdb.release;

/** What DuckDB 2.0 does otherwise than 1.5, in the order in which its planner comes to each. */
public enum Novelty {
  BOUNDED_ESTIMATES(
      "join_order",
      "estimates take a column's range of values where it has no distinct count",
      "estimates take a table's rows where a column has no distinct count");

  private final String rule;
  private final String with;
  private final String without;

  Novelty(String rule, String with, String without) {
    this.rule = rule;
    this.with = with;
    this.without = without;
  }

  /** DuckDB's own name for the optimizer or setting. */
  public String rule() {
    return rule;
  }

  /** What DuckDB does in a release that has it, or in one that lacks it. */
  public String description(boolean present) {
    return present ? with : without;
  }
}

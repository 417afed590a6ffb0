package io.plansim.internal.engine.chyt.join;

/** Where the first join of a SELECT runs. */
public enum JoinMode {
  /** Both tables are cut at the same keys, and each secondary query joins its ranges. */
  SORTED("sorted"),
  /** The coordinator reads the right side once, and sends it with every secondary query. */
  GLOBAL("global"),
  /** Every secondary query evaluates the right side again. */
  PER_INSTANCE("per-instance"),
  /** Both sides are read to the instance that received the query, which joins them. */
  LOCAL("local");

  private final String label;

  JoinMode(String label) {
    this.label = label;
  }

  @Override
  public String toString() {
    return label;
  }
}

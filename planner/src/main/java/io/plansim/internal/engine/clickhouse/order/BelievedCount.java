package io.plansim.internal.engine.clickhouse.order;

/**
 * A count that ClickHouse believes, or why it has none, and how well plansim can tell it.
 *
 * @param rows negative if unknown
 * @param slack the logarithm of the factor by which the engine's figure may differ
 * @param doubt what plansim had to assume; empty if nothing
 */
public record BelievedCount(long rows, String whyUnknown, double slack, String doubt) {
  static BelievedCount of(long rows) {
    return new BelievedCount(rows, "", 0, "");
  }

  static BelievedCount unknown(String why) {
    return new BelievedCount(-1, why, 0, "");
  }

  public boolean isKnown() {
    return rows >= 0;
  }

  /** Another count, which is no surer than this one. */
  BelievedCount withRows(long count) {
    return new BelievedCount(count, whyUnknown, slack, doubt);
  }

  /** This count, which also rests on another. */
  BelievedCount restingOn(BelievedCount other) {
    return new BelievedCount(
        rows, whyUnknown, slack + other.slack, doubt.isEmpty() ? other.doubt : doubt);
  }

  /** The lesser of two known counts. It is as sure as that one, if the other is clearly greater. */
  BelievedCount atMost(BelievedCount other) {
    BelievedCount lesser = other.rows < rows ? other : this;
    BelievedCount greater = other.rows < rows ? this : other;
    return isNear(other) || !greater.doubt.isEmpty() ? lesser.restingOn(greater) : lesser;
  }

  /** Whether the engine's own figures might compare the other way. */
  public boolean isNear(BelievedCount other) {
    return areNear((double) rows, (double) other.rows, slack + other.slack);
  }

  public boolean isNear(long bound) {
    return isNear(of(bound));
  }

  static boolean areNear(double first, double second, double slack) {
    return slack > 0 && Math.abs(Math.log(Math.max(first, 1) / Math.max(second, 1))) <= slack;
  }
}

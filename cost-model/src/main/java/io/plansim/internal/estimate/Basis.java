package io.plansim.internal.estimate;

import static io.plansim.internal.number.Hashes.mix;

/**
 * How a row count came about, and so how far to trust it.
 *
 * @param guessed whether a default stood in for a missing statistic on the way
 * @param variance of the logarithm of the count's error, over the operators since the last settled
 * @param signature tells nodes apart by the shape of the tree below them, the same at every size
 * @param inputRows what a pinned selectivity or fan-out multiplies
 * @param mostRows what no error can take the count past
 */
record Basis(
    boolean exact,
    boolean guessed,
    int joinDepth,
    double variance,
    long signature,
    double inputRows,
    double mostRows) {

  // Standard deviations of the natural logarithm of one operator's error. They are a judgement, not
  // a fit: 0.4 means that two estimates in three are within a factor of 1.5.
  private static final double SPREAD_FROM_STATISTICS = 0.4;
  private static final double SPREAD_FROM_A_DEFAULT = 1.0;
  private static final double SPREAD_PER_EARLIER_JOIN = 0.1;
  private static final double WIDEST_SPREAD = 2;

  static Basis known(double rows, long signature) {
    return new Basis(true, false, 0, 0, signature, rows, rows);
  }

  /** After an operator whose rows follow from its input's with no estimate of its own. */
  Basis carried(double rowsIn, double most) {
    return new Basis(exact, guessed, joinDepth, variance, mix(signature, 1), rowsIn, most);
  }

  /** After an operator whose rows are estimated. */
  Basis estimated(double rowsIn, double most, boolean byDefault) {
    double own = byDefault ? SPREAD_FROM_A_DEFAULT : SPREAD_FROM_STATISTICS;
    double spread = Math.min(WIDEST_SPREAD, own + SPREAD_PER_EARLIER_JOIN * joinDepth);
    double total = variance + spread * spread;
    return new Basis(
        false, guessed || byDefault, joinDepth, total, mix(signature, 2), rowsIn, most);
  }

  /** Of two inputs together. Their order does not matter. */
  Basis with(Basis other) {
    return new Basis(
        exact && other.exact,
        guessed || other.guessed,
        Math.max(joinDepth, other.joinDepth),
        Math.max(variance, other.variance),
        signature + other.signature,
        inputRows,
        mostRows);
  }

  Basis joined() {
    return new Basis(exact, guessed, joinDepth + 1, variance, signature, inputRows, mostRows);
  }

  /** Once the count's error has been drawn, or a pin has replaced it. */
  Basis settled() {
    return new Basis(exact, guessed, joinDepth, 0, signature, inputRows, mostRows);
  }
}

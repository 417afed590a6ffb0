package io.plansim.internal.engine.yql.order;

import org.jspecify.annotations.Nullable;

/**
 * A way to join a set of inputs, as the optimizer sees it.
 *
 * @param streams whether it is costed as a map or lookup join, into which a map join can fuse
 * @param left null for a single input, as {@code right} is
 */
record JoinCandidate(
    long inputs,
    double rows,
    double bytes,
    double cost,
    boolean streams,
    @Nullable JoinCandidate left,
    @Nullable JoinCandidate right) {

  static JoinCandidate of(int input, InputStatistics statistics) {
    return new JoinCandidate(
        1L << input, statistics.rows(), statistics.bytes(), 0, false, null, null);
  }

  boolean isInput() {
    return left == null;
  }

  int firstInput() {
    return Long.numberOfTrailingZeros(inputs);
  }
}

package io.plansim.internal.engine.tajo.rewrite;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.estimate.JoinKind;

/**
 * The costs by which Tajo orders joins ({@code GreedyHeuristicJoinOrderAlgorithm.getCost}). The
 * arithmetic keeps its order and its 32-bit floats, since rounding decides between near ties.
 */
public final class Costs {
  /** Every operator multiplies its input's cost by this, even one that shrinks the data. */
  public static final double OPERATOR = 1.5;

  private static final double PER_PREDICATE = 0.1;
  private static final int TEXT_WIDTH = 256;

  private Costs() {}

  public static double ofTable(long volumeBytes) {
    return (double) volumeBytes * OPERATOR;
  }

  /** The factor of a filter that reaches no table. */
  static double ofFilter(int conjuncts) {
    return Math.pow(PER_PREDICATE, conjuncts) * OPERATOR;
  }

  /** A join that is already ordered, inside a derived table. Its kind plays no part. */
  public static double ofOrderedJoin(double left, double right, int conjuncts) {
    double product = left * right;
    return (conjuncts == 0 ? product * product : product * Math.pow(PER_PREDICATE, conjuncts))
        * OPERATOR;
  }

  /** A pair of inputs that might be joined next. */
  public static double ofCandidate(
      JoinKind kind, int predicates, double left, int leftWidth, double right, int rightWidth) {
    int width = leftWidth + rightWidth;
    double factor =
        switch (kind) {
          case CROSS -> left * right;
          case LEFT -> (float) width / (float) leftWidth;
          case RIGHT -> (float) width / (float) rightWidth;
          case FULL -> (float) width / (float) Math.min(leftWidth, rightWidth);
          case LEFT_SEMI, LEFT_ANTI -> PER_PREDICATE * width / leftWidth;
          default -> Math.pow(PER_PREDICATE, predicates) * width / width;
        };
    double cost = left * right * factor * OPERATOR;
    return Double.isFinite(cost) ? cost : (double) Long.MAX_VALUE;
  }

  static int widthOf(ColumnType type) {
    return type.isFixedWidth() ? Math.min(type.widthBytes(), Long.BYTES) : TEXT_WIDTH;
  }
}

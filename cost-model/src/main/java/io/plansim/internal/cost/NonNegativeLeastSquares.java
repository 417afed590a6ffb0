package io.plansim.internal.cost;

import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * Least squares with no unknown below 0, for a handful of unknowns. The answer is the plain least
 * squares answer for some subset of them with the rest at 0, so every subset is tried.
 */
final class NonNegativeLeastSquares {
  /** Below this, columns are taken to repeat each other, and a smaller subset does as well. */
  private static final double SINGULAR = 1e-9;

  private static final double LEAST_GAIN = 1e-10;

  private NonNegativeLeastSquares() {}

  static double[] solve(double[][] rows, double[] targets) {
    RealMatrix matrix = new Array2DRowRealMatrix(rows);
    int unknowns = matrix.getColumnDimension();
    // Bytes and starts differ by many orders of magnitude, so each column is brought to length 1.
    double[] lengths = new double[unknowns];
    for (int column = 0; column < unknowns; column++) {
      RealVector values = matrix.getColumnVector(column);
      lengths[column] = values.getNorm() > 0 ? values.getNorm() : 1;
      matrix.setColumnVector(column, values.mapDivide(lengths[column]));
    }
    RealMatrix products = matrix.transpose().multiply(matrix);
    double[] moments = matrix.preMultiply(targets);

    double[] best = new double[unknowns];
    double mostExplained = 0;
    for (int subset = 1; subset < 1 << unknowns; subset++) {
      int[] free = members(subset, unknowns);
      DecompositionSolver solver =
          new QRDecomposition(products.getSubMatrix(free, free), SINGULAR).getSolver();
      if (!solver.isNonSingular()) {
        continue;
      }
      RealVector moment =
          new ArrayRealVector(IntStream.of(free).mapToDouble(i -> moments[i]).toArray());
      RealVector solution = solver.solve(moment);
      double explained = solution.dotProduct(moment);
      if (solution.getMinValue() >= 0 && explained > mostExplained * (1 + LEAST_GAIN)) {
        mostExplained = explained;
        best = new double[unknowns];
        for (int i = 0; i < free.length; i++) {
          best[free[i]] = solution.getEntry(i) / lengths[free[i]];
        }
      }
    }
    return best;
  }

  private static int[] members(int subset, int unknowns) {
    return IntStream.range(0, unknowns).filter(bit -> (subset >> bit & 1) != 0).toArray();
  }
}

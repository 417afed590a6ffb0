package io.plansim.internal.estimate;

import io.plansim.internal.expr.Expr;
import java.util.Arrays;

/**
 * What the terms of a predicate seen so far leave of each column. A later term on the same column
 * is judged against that, so the two ends of a range are not taken as independent.
 */
final class Narrowing {
  private final Estimate input;
  private int[] ids = new int[4];
  private ColumnEstimate[] columns = new ColumnEstimate[4];
  private int count;

  Narrowing(Estimate input) {
    this.input = input;
  }

  ColumnEstimate columnOf(Expr expr) {
    if (expr instanceof Expr.ColumnRef column) {
      for (int i = count - 1; i >= 0; i--) {
        if (ids[i] == column.id()) {
          return columns[i];
        }
      }
    }
    return Derivation.of(input, expr);
  }

  /** Notes what is left of a column. Nothing is noted of a computed value. */
  void narrow(Expr expr, ColumnEstimate rest) {
    if (expr instanceof Expr.ColumnRef column) {
      if (count == ids.length) {
        ids = Arrays.copyOf(ids, 2 * count);
        columns = Arrays.copyOf(columns, 2 * count);
      }
      ids[count] = column.id();
      columns[count++] = rest;
    }
  }

  /** A mark to {@link #forgetSince}: a branch of an OR narrows nothing outside itself. */
  int mark() {
    return count;
  }

  void forgetSince(int mark) {
    count = mark;
  }

  /** The input cut down to so many rows, with its columns as narrowed. */
  Estimate applied(double rows, Basis basis) {
    Estimate sample = input.resized(rows, basis);
    if (count == 0) {
      return sample;
    }
    ColumnEstimate[] narrowed = sample.columns.clone();
    double[] distinct = sample.distinct.clone();
    for (int i = 0; i < count; i++) {
      int index = sample.indexOf(ids[i]);
      if (index >= 0) {
        double valuesKept = Math.min(1, columns[i].domain() / input.columns[index].domain());
        double rowsOfThoseValues = Math.max(rows, input.rows() * valuesKept);
        double values = Math.max(1, input.distinct[index] * valuesKept);
        narrowed[index] = columns[i];
        distinct[index] =
            Grouping.surviving(values, rowsOfThoseValues, rows / Math.max(1, rowsOfThoseValues));
      }
    }
    return new Estimate(rows, sample.ids, narrowed, distinct, sample.keys, basis);
  }
}

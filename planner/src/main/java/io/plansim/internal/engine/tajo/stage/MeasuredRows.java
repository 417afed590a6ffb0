package io.plansim.internal.engine.tajo.stage;

import io.plansim.internal.estimate.Estimate;

/**
 * Rows that really flow between two operators, by plansim's estimate. Tajo measures them.
 *
 * @param rowBytes the mean size of a row's values
 * @param heldRowBytes the mean size of a row in a task's memory
 */
public record MeasuredRows(double rows, double rowBytes, double heldRowBytes) {
  /** A row in memory has a length, an offset for each field, and a length for each text. */
  private static final int HEADER_BYTES = 4;

  static MeasuredRows of(Estimate estimate) {
    int headers = 1;
    for (int id : estimate.columnIds()) {
      headers += estimate.column(id).type().isFixedWidth() ? 1 : 2;
    }
    double rowBytes = Math.max(1, estimate.rowWidth());
    return new MeasuredRows(estimate.rows(), rowBytes, rowBytes + headers * HEADER_BYTES);
  }

  MeasuredRows withRows(double otherRows) {
    return new MeasuredRows(otherRows, rowBytes, heldRowBytes);
  }

  public double heldBytes() {
    return rows * heldRowBytes;
  }
}

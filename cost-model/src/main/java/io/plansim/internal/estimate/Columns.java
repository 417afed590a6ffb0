package io.plansim.internal.estimate;

import java.util.Arrays;

/**
 * Gathers the columns of a new {@link Estimate} in any order. Of two with one id the first stays.
 */
final class Columns {
  private final int[] ids;
  private final ColumnEstimate[] columns;
  private final double[] distinct;
  private int count;
  private boolean rising = true;

  Columns(int capacity) {
    ids = new int[capacity];
    columns = new ColumnEstimate[capacity];
    distinct = new double[capacity];
  }

  void add(int id, ColumnEstimate column, double distinctValues) {
    rising &= count == 0 || id > ids[count - 1];
    ids[count] = id;
    columns[count] = column;
    distinct[count++] = distinctValues;
  }

  /** Adds a column of another relation as it is. */
  void addFrom(Estimate input, int id) {
    add(id, input.column(id), input.distinct(id));
  }

  void addAll(Estimate input) {
    for (int i = 0; i < input.ids.length; i++) {
      add(input.ids[i], input.columns[i], input.distinct[i]);
    }
  }

  Estimate toEstimate(double rows, Keys keys, Basis basis) {
    if (!rising) {
      return sorted().toEstimate(rows, keys, basis);
    }
    if (count == ids.length) {
      return new Estimate(rows, ids, columns, distinct, keys, basis);
    }
    return new Estimate(
        rows,
        Arrays.copyOf(ids, count),
        Arrays.copyOf(columns, count),
        Arrays.copyOf(distinct, count),
        keys,
        basis);
  }

  private Columns sorted() {
    long[] idThenPlace = new long[count];
    for (int i = 0; i < count; i++) {
      idThenPlace[i] = ((long) ids[i] << Integer.SIZE) | i;
    }
    Arrays.sort(idThenPlace);
    Columns sorted = new Columns(count);
    for (long entry : idThenPlace) {
      int place = (int) entry;
      if (sorted.count == 0 || sorted.ids[sorted.count - 1] != ids[place]) {
        sorted.add(ids[place], columns[place], distinct[place]);
      }
    }
    return sorted;
  }
}

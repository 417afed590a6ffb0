package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.engine.worker.duckdb.order.Belief.Distinct;
import io.plansim.internal.logical.SetOperation;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.List;

/** DuckDB's row estimates for everything but a reordered join. */
final class RowGuesses {
  /** Any filter is taken to keep this share, however many terms it has. */
  private static final double FILTER_SHARE = 0.2;

  private static final double KEY_CORRELATION = 0.95;

  private RowGuesses() {}

  static long filtered(long rows) {
    return (long) (rows * FILTER_SHARE);
  }

  static long filteredToAtLeastOne(long rows) {
    return Math.max(1, filtered(rows));
  }

  /**
   * The groups that random rows fall into.
   *
   * @param keyPlaces of the keys that are bare columns
   */
  static long groups(Belief input, int[] keyPlaces) {
    double rows = (double) input.rows();
    double possible = 1;
    int known = 0;
    for (int place : keyPlaces) {
      if (place < input.counts().size()) {
        possible *= (double) Math.max(1, input.counts().get(place).values());
        known++;
      }
    }
    if (known == 0) {
      return (long) (rows / 2);
    }
    possible *= Math.pow(KEY_CORRELATION, known - 1);
    double filled = 1 - Math.exp(-rows / possible);
    return (long) (filled == 0 ? rows : Math.min(rows, possible * filled));
  }

  /** An aggregation's list is its input's, and then one entry for each of its own columns. */
  static List<Distinct> afterGrouping(Belief input, int[] keyPlaces, int columns) {
    List<Distinct> counts = new ArrayList<>(input.counts());
    for (int i = 0; i < columns; i++) {
      boolean known = i < keyPlaces.length && keyPlaces[i] < input.counts().size();
      counts.add(
          known
              ? new Distinct(Math.max(1, input.counts().get(keyPlaces[i]).values()), true)
              : new Distinct(input.rows(), false));
    }
    return counts;
  }

  /** Each output takes the count of its first column; a place of -1 is a constant. */
  static List<Distinct> afterProjection(Belief input, int[] places) {
    List<Distinct> counts = new ArrayList<>(places.length);
    for (int place : places) {
      if (place < 0) {
        counts.add(new Distinct(1, true));
      } else {
        counts.add(
            place < input.counts().size()
                ? input.counts().get(place)
                : new Distinct(input.rows(), false));
      }
    }
    return counts;
  }

  static long ofSetOperation(SetOperation operation, List<Belief> branches) {
    long rows = branches.get(0).rows();
    for (Belief branch : branches.subList(1, branches.size())) {
      rows =
          switch (operation.kind()) {
            case UNION ->
                operation.keepsDuplicates()
                    ? Saturating.add(rows, branch.rows())
                    : Math.max(rows, branch.rows());
            case INTERSECT -> Math.min(rows, branch.rows());
            case EXCEPT -> rows;
          };
    }
    return rows;
  }
}

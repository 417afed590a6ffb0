package io.plansim.internal.estimate;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.Distribution;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A scanned column's frequent values and histogram, at one size of its table. Shares are of the
 * rows that are not NULL, and places are those of {@link NumberLine}.
 */
final class ValueShares {
  private final TableSize size;
  private final int index;
  private final ColumnEstimate whole;
  private final Distribution stated;

  /** {@code whole} is the column before any predicate. */
  ValueShares(TableSize size, int index, ColumnEstimate whole) {
    this.size = size;
    this.index = index;
    this.whole = whole;
    this.stated = size.table().column(index).distribution();
  }

  /** Empty if no values are listed, or the constant is none of the column's type. */
  OptionalDouble ofValue(@Nullable Object constant) {
    Optional<Bound> value =
        Optional.ofNullable(constant).flatMap(given -> Bound.parse(given.toString(), whole.type()));
    if (value.isEmpty() || stated.frequent().isEmpty()) {
      return OptionalDouble.empty();
    }
    for (Distribution.Frequent each : stated.frequent()) {
      if (whole.type().isFixedWidth()
          ? each.value().value() == value.get().value()
          : each.value().text().equals(value.get().text())) {
        return OptionalDouble.of(amongValues(each.share()));
      }
    }
    // Shares are rounded, so a list of all values may seem to leave a few rows.
    double others = whole.domain() - stated.frequent().size();
    return OptionalDouble.of(
        others < 1 && !whole.distinctGuessed() ? 0 : rest() / Math.max(1, others));
  }

  /** From one place to another, both included. The values lie a step apart. */
  double between(double least, double greatest, double step) {
    return Math.max(0, below(greatest, true, step) - below(least, false, step));
  }

  private double below(double place, boolean included, double step) {
    double end = included ? place + step : place;
    List<Bound> bounds = stated.histogram();
    double share = 0;
    for (int i = 1; i < bounds.size(); i++) {
      double from = place(bounds.get(i - 1), true);
      double until = place(bounds.get(i), true) + (i + 1 == bounds.size() ? step : 0);
      share +=
          (until > from ? fraction(from, end, until) : isBelow(from, place, included))
              / (bounds.size() - 1);
    }
    if (!bounds.isEmpty()) {
      return share;
    }
    for (Distribution.Frequent each : stated.frequent()) {
      share += amongValues(each.share()) * isBelow(place(each.value(), false), place, included);
    }
    return share + rest() * fraction(whole.min(), end, whole.max() + step);
  }

  private static double fraction(double from, double place, double until) {
    return until > from ? Math.max(0, Math.min(1, (place - from) / (until - from))) : 0;
  }

  private static double isBelow(double value, double place, boolean included) {
    return value < place || (included && value == place) ? 1 : 0;
  }

  /** A scale moves a histogram with the column's range, and leaves the frequent values. */
  private double place(Bound bound, boolean moves) {
    if (!whole.type().isFixedWidth()) {
      return NumberLine.place(bound.text(), whole).orElse(0);
    }
    return moves ? size.smoothStretch(index, bound.value()) : bound.value();
  }

  private double amongValues(double shareOfRows) {
    return Math.min(1, shareOfRows / Math.max(Double.MIN_NORMAL, 1 - whole.nullShare()));
  }

  private double rest() {
    return 1 - amongValues(stated.frequentShare());
  }
}

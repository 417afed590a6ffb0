package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.Part;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.estimate.TableSize;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;

/**
 * The granules of one part. Keys are taken as evenly spread.
 *
 * @param min the least value of the first key column; infinite if unknown, as {@code max} is then
 * @param discrete whether keys are whole numbers
 */
record PartLayout(long rows, long granules, double min, double max, boolean discrete) {
  static final long GRANULE_ROWS = 8192;

  /** More equal parts than this are laid out as one, which only moves their edges. */
  private static final long MOST_PARTS_LAID_OUT = 1000;

  /** The parts as listed, else {@code chunks} equal ones with disjoint keys. */
  static List<PartLayout> of(TableSize size) {
    Table table = size.table();
    int key = table.sortedBy().isEmpty() ? -1 : table.columnIndex(table.sortedBy().get(0).column());
    if (!table.parts().isEmpty() && table.rows() > 0) {
      PartLayout whole = spanning(size, key, size.rows(), 1);
      return table.parts().stream()
          .map(part -> listed(part, size, key, whole))
          .filter(part -> part.rows > 0)
          .toList();
    }
    long stated = Math.min(size.chunks(), size.rows());
    long count = stated > MOST_PARTS_LAID_OUT ? 1 : Math.max(stated, Math.min(size.rows(), 1));
    PartLayout whole = spanning(size, key, size.rows(), 1);
    List<PartLayout> parts = new ArrayList<>();
    long rowsBefore = 0;
    for (long i = 0; i < count; i++) {
      long rows = size.rows() / count + (i < size.rows() % count ? 1 : 0);
      double first = whole.keyAt(rowsBefore);
      rowsBefore += rows;
      double last =
          rowsBefore == size.rows() ? whole.max : Math.max(first, whole.keyAt(rowsBefore - 1));
      parts.add(new PartLayout(rows, granulesFor(rows), first, last, whole.discrete));
    }
    return parts;
  }

  /** How many of the table's parts each laid-out part stands for. */
  static long partsPerLayout(TableSize size) {
    long stated = Math.min(size.chunks(), size.rows());
    return size.table().parts().isEmpty() && stated > MOST_PARTS_LAID_OUT ? stated : 1;
  }

  /** A part that holds the whole range of a column; -1 is no column. */
  static PartLayout spanning(TableSize size, int column, long rows, long granules) {
    Optional<Bound> min = column < 0 ? Optional.empty() : size.min(column);
    Optional<Bound> max = column < 0 ? Optional.empty() : size.max(column);
    boolean discrete = column >= 0 && KeyCondition.isDiscrete(size.table().column(column).type());
    return min.isPresent() && max.isPresent() && (discrete || min.get().value() < max.get().value())
        ? new PartLayout(rows, granules, min.get().value(), max.get().value(), discrete)
        : new PartLayout(
            rows, granules, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, discrete);
  }

  private static PartLayout listed(Part part, TableSize size, int key, PartLayout whole) {
    long rows = size.scale(part.rows());
    long granules =
        rows == part.rows()
            ? Math.max(1, part.granules().orElse(granulesFor(rows)))
            : granulesFor(rows);
    if (key < 0 || part.min().isEmpty() || part.max().isEmpty()) {
      return new PartLayout(rows, granules, whole.min, whole.max, whole.discrete);
    }
    double min = part.min().get().value();
    double first = whole.discrete ? size.stretch(key, min - 1) + 1 : min;
    double last = Math.max(first, size.stretch(key, part.max().get().value()));
    return new PartLayout(rows, granules, first, last, whole.discrete);
  }

  private static long granulesFor(long rows) {
    return Saturating.ceilDiv(rows, GRANULE_ROWS);
  }

  boolean hasBounds() {
    return Double.isFinite(max - min);
  }

  /** The values of another column that take up the same share of its range as these do here. */
  Ranges mapOnto(PartLayout other, Ranges.Range values) {
    double step = discrete ? 1 : 0;
    double otherStep = other.discrete ? 1 : 0;
    double stretch = (other.max - other.min + otherStep) / (max - min + step);
    return Ranges.of(
        other.min + (values.low() - min) * stretch,
        other.min + (values.high() + step - min) * stretch - otherStep);
  }

  /** What is read of a part. */
  record Selection(PartLayout part, long granules, long rows) {}

  /**
   * A granule spans from its first key to the next granule's, both included, and is read if that
   * span meets a range. So {@code k >= X} at a boundary reads one granule more than it needs.
   */
  Selection select(Ranges ranges) {
    if (!hasBounds()) {
      return ranges.list().isEmpty()
          ? new Selection(this, 0, 0)
          : new Selection(this, granules, rows);
    }
    long selected = 0;
    long selectedRows = 0;
    long next = 0;
    for (Ranges.Range range : ranges.list()) {
      long from = Math.max(next, first(granule -> startOf(granule + 1) >= range.low()));
      long until = first(granule -> startOf(granule) > range.high());
      if (from < until) {
        selected += until - from;
        selectedRows += rowsBefore(until) - rowsBefore(from);
        next = until;
      }
    }
    return new Selection(this, selected, selectedRows);
  }

  private long rowsBefore(long granule) {
    if (granule >= granules) {
      return rows;
    }
    // Wide rows make granules shorter than 8192 rows, which the stated count then shows.
    long perGranule = granules > granulesFor(rows) ? rows / granules : GRANULE_ROWS;
    return granule * perGranule;
  }

  private double startOf(long granule) {
    return granule >= granules ? max : keyAt(rowsBefore(granule));
  }

  private double keyAt(long row) {
    if (!hasBounds()) {
      return row == 0 ? min : max;
    }
    double offset = (double) row * (max - min + (discrete ? 1 : 0)) / (double) rows;
    return min + (discrete ? Math.floor(offset) : offset);
  }

  /** The first granule that passes a test which all later ones pass too; else their number. */
  private long first(LongPredicate test) {
    long low = 0;
    long high = granules;
    while (low < high) {
      long middle = low + (high - low) / 2;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}

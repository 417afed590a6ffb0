package io.plansim.internal.importer.common;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.number.Saturating;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums up what the pieces of a table (row groups, files) say of one column. A figure that any piece
 * lacks stays unknown. Text columns get no bounds, so that no text of the data reaches a catalog.
 */
public final class ColumnSummary {
  private static final Comparator<Bound> RISING = Comparator.comparing(Bound::exactValue);

  private final ColumnType type;
  private Optional<Bound> min = Optional.empty();
  private Optional<Bound> max = Optional.empty();
  private boolean boundsKnown;
  private boolean nullsKnown = true;
  private long nulls;
  private long values;

  public ColumnSummary(ColumnType type) {
    this.type = type;
    this.boundsKnown = type.isFixedWidth();
  }

  public void add(
      long rows, @Nullable Long nullCount, @Nullable String least, @Nullable String greatest) {
    nullsKnown &= nullCount != null;
    nulls = Saturating.add(nulls, nullCount == null ? 0 : Math.max(0, nullCount));
    values =
        Saturating.add(
            values, Math.max(0, rows - (nullCount == null ? 0 : Math.max(0, nullCount))));
    if (rows == 0 || (nullCount != null && nullCount == rows)) {
      return;
    }
    Optional<Bound> low = Optional.ofNullable(least).flatMap(text -> Bound.parse(text, type));
    Optional<Bound> high = Optional.ofNullable(greatest).flatMap(text -> Bound.parse(text, type));
    boundsKnown &=
        low.isPresent() && high.isPresent() && RISING.compare(low.get(), high.get()) <= 0;
    min = Stream.concat(min.stream(), low.stream()).min(RISING);
    max = Stream.concat(max.stream(), high.stream()).max(RISING);
  }

  /** The bytes of the values that are not known to be NULL, at a mean width. */
  public long bytes(double widthBytes) {
    return Math.round((double) values * widthBytes);
  }

  public Column.Builder addTo(Column.Builder column) {
    if (boundsKnown) {
      min.ifPresent(column::min);
      max.ifPresent(column::max);
    }
    return nullsKnown ? column.nulls(nulls) : column;
  }
}

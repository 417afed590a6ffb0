package io.plansim.internal.importer.common;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.number.Saturating;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums up what the pieces of a table (row groups, files) say of one column. A figure that any piece
 * lacks stays unknown. The bounds of text are cut short, so that no value of the data reaches a
 * catalog.
 */
public final class ColumnSummary {
  private static final Comparator<Bound> RISING = Comparator.comparing(Bound::exactValue);
  private static final Comparator<Bound> ALPHABETICAL = Comparator.comparing(Bound::text);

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

  /** One that also has bounds, for a column of text. */
  public static ColumnSummary ofText() {
    ColumnSummary summary = new ColumnSummary(ColumnType.STRING);
    summary.boundsKnown = true;
    return summary;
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
    Optional<Bound> low = bound(least, Bound::cutBelow);
    Optional<Bound> high = bound(greatest, Bound::cutAbove);
    Comparator<Bound> rising = type.isFixedWidth() ? RISING : ALPHABETICAL;
    boundsKnown &=
        low.isPresent() && high.isPresent() && rising.compare(low.get(), high.get()) <= 0;
    min = Stream.concat(min.stream(), low.stream()).min(rising);
    max = Stream.concat(max.stream(), high.stream()).max(rising);
  }

  private Optional<Bound> bound(@Nullable String value, UnaryOperator<String> cut) {
    return Optional.ofNullable(value)
        .flatMap(text -> Bound.parse(type.isFixedWidth() ? text : cut.apply(text), type));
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

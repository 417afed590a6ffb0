package io.plansim.internal.catalog;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.RandomAccess;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Columns that many tables share, with one table's own {@link ColumnFigure}s in arrays. Years of
 * wide daily tables take a tenth of the memory this way.
 */
final class OwnFigures extends AbstractList<Column> implements RandomAccess {
  private static final long ABSENT = -1;

  private final ColumnList shared;
  private final Map<ColumnFigure, long[]> counts = new EnumMap<>(ColumnFigure.class);
  private final Map<ColumnFigure, Bound[]> bounds = new EnumMap<>(ColumnFigure.class);

  /** {@code figures} gives a figure of the column at an index, or null for the shared column's. */
  OwnFigures(ColumnList shared, BiFunction<ColumnFigure, Integer, @Nullable Object> figures) {
    this.shared = shared;
    for (ColumnFigure figure : ColumnFigure.values()) {
      for (int index = 0; index < shared.size(); index++) {
        Object value = figures.apply(figure, index);
        if (value instanceof Long count) {
          counts.computeIfAbsent(figure, first -> absentCounts(shared.size()))[index] = count;
        } else if (value instanceof Bound bound) {
          bounds.computeIfAbsent(figure, first -> new Bound[shared.size()])[index] = bound;
        }
      }
    }
  }

  private static long[] absentCounts(int size) {
    long[] absent = new long[size];
    Arrays.fill(absent, ABSENT);
    return absent;
  }

  ColumnList shared() {
    return shared;
  }

  boolean hasNone() {
    return counts.isEmpty() && bounds.isEmpty();
  }

  @Override
  public Column get(int index) {
    Column.Builder column = shared.get(index).toBuilder();
    count(ColumnFigure.BYTES, index).ifPresent(column::bytes);
    count(ColumnFigure.DISTINCT, index).ifPresent(column::distinct);
    count(ColumnFigure.NULLS, index).ifPresent(column::nulls);
    bound(ColumnFigure.MIN, index).ifPresent(column::min);
    bound(ColumnFigure.MAX, index).ifPresent(column::max);
    return column.build();
  }

  @Override
  public int size() {
    return shared.size();
  }

  private OptionalLong count(ColumnFigure figure, int index) {
    long[] row = counts.get(figure);
    return row == null || row[index] == ABSENT ? OptionalLong.empty() : OptionalLong.of(row[index]);
  }

  private Optional<Bound> bound(ColumnFigure figure, int index) {
    return Optional.ofNullable(bounds.get(figure)).map(row -> row[index]);
  }
}

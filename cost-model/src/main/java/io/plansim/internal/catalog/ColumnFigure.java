package io.plansim.internal.catalog;

import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The statistics in which like tables' columns differ, by their names in a catalog. */
enum ColumnFigure {
  BYTES,
  DISTINCT,
  NULLS,
  MIN,
  MAX;

  String field() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isBound() {
    return this == MIN || this == MAX;
  }

  /** A {@code Long} or a {@link Bound}; null if the column states none. */
  @Nullable Object of(Column column) {
    return switch (this) {
      case BYTES -> boxed(column.statedBytes());
      case DISTINCT -> boxed(column.distinct());
      case NULLS -> boxed(column.nulls());
      case MIN -> column.min().orElse(null);
      case MAX -> column.max().orElse(null);
    };
  }

  private static @Nullable Long boxed(OptionalLong count) {
    return count.isPresent() ? count.getAsLong() : null;
  }
}

package io.plansim.internal.engine.worker.duckdb.bounds;

import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The bounds of a value, on the number line of {@link Bound#value}.
 *
 * @param text set for text, whose place on that line says too little
 */
public record Range(double min, double max, boolean nullable, @Nullable Text text) {
  /** The bounds of text; each is null if the catalog does not have it. Its length may have none. */
  public record Text(@Nullable String min, @Nullable String max, long maxLength) {}

  static Range of(double min, double max) {
    return new Range(min, max, false, null);
  }

  Range with(double least, double greatest) {
    return new Range(least, greatest, nullable, null);
  }

  Range orNull(boolean mayBeNull) {
    return new Range(min, max, mayBeNull, text);
  }

  /** Through a function that never falls. */
  Range map(DoubleUnaryOperator rising) {
    return with(rising.applyAsDouble(min), rising.applyAsDouble(max));
  }

  /** Covers them both; unknown if one is. */
  public static @Nullable Range union(@Nullable Range first, @Nullable Range second) {
    if (first == null || second == null) {
      return null;
    }
    return new Range(
        Math.min(first.min, second.min),
        Math.max(first.max, second.max),
        first.nullable || second.nullable,
        first.text == null || second.text == null ? null : union(first.text, second.text));
  }

  private static Text union(Text first, Text second) {
    return new Text(
        first.min == null || second.min == null
            ? null
            : Collections.min(List.of(first.min, second.min)),
        first.max == null || second.max == null
            ? null
            : Collections.max(List.of(first.max, second.max)),
        Math.max(first.maxLength, second.maxLength));
  }
}

package io.plansim.internal.engine.clickhouse.part;

import com.google.common.collect.Range;
import io.plansim.internal.engine.clickhouse.index.Key;
import io.plansim.internal.engine.clickhouse.index.KeyValue;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a part's rows. Some rows' keys are known; between two of those the first key that
 * differs rises evenly, and within each of its values the next key runs through all of its own.
 */
final class KeyLine {
  /** The key of a row. The last point stands behind the last row, and has that row's key. */
  record Point(long row, List<KeyValue> key) {}

  private static final MathContext DIGITS = new MathContext(50);

  private final List<Point> points;
  private final List<Key> keys;
  private final List<Optional<Range<KeyValue>>> bounds;
  private final long granuleRows;

  /** {@code points} are two or more, and {@code bounds} has those of each key. */
  KeyLine(
      List<Point> points,
      List<Key> keys,
      List<Optional<Range<KeyValue>>> bounds,
      long granuleRows) {
    this.points = points;
    this.keys = keys;
    this.bounds = bounds;
    this.granuleRows = granuleRows;
  }

  /** The leading keys that can be told. */
  List<KeyValue> at(long row) {
    int found =
        Collections.binarySearch(
            points, new Point(row, List.of()), Comparator.comparingLong(Point::row));
    int next = found >= 0 ? found : -found - 1;
    if (found >= 0 || next == points.size()) {
      return points.get(Math.min(next, points.size() - 1)).key();
    }
    Point before = points.get(next - 1);
    Point after = points.get(next);
    int width = Math.min(before.key().size(), after.key().size());
    int differing =
        IntStream.range(0, width)
            .filter(i -> before.key().get(i).compareTo(after.key().get(i)) != 0)
            .findFirst()
            .orElse(width - 1);
    List<KeyValue> key = new ArrayList<>(before.key().subList(0, differing));
    BigDecimal from = before.key().get(differing).number();
    BigDecimal to = after.key().get(differing).number();
    if (from == null || to == null) {
      key.add((row - before.row() < after.row() - row ? before : after).key().get(differing));
      return key;
    }
    BigDecimal step =
        keys.get(differing)
            .type()
            .step()
            .multiply(BigDecimal.valueOf(keys.get(differing).descending() ? -1 : 1));
    BigDecimal start = from.add(step.multiply(within(before, differing + 1, false)));
    BigDecimal length =
        to.add(step.multiply(within(after, differing + 1, next == points.size() - 1)))
            .subtract(start);
    BigDecimal rows = BigDecimal.valueOf(after.row() - before.row());
    BigDecimal place =
        start.add(length.multiply(BigDecimal.valueOf(row - before.row())).divide(rows, DIGITS));
    spread(
        key,
        place,
        length.signum() == 0
            ? Double.MAX_VALUE
            : rows.doubleValue() * Math.abs(step.doubleValue() / length.doubleValue()));
    return key;
  }

  /** How far the key at an index has come through its values, from 0 to 1. */
  private BigDecimal within(Point point, int index, boolean isEnd) {
    Span span = span(index);
    BigDecimal value = index < point.key().size() ? point.key().get(index).number() : null;
    if (span == null || value == null) {
      return isEnd ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return value
        .subtract(span.least())
        .add(isEnd ? keys.get(index).type().step() : BigDecimal.ZERO)
        .divide(span.length(), DIGITS)
        .max(BigDecimal.ZERO)
        .min(BigDecimal.ONE);
  }

  /**
   * Adds the value at a place, and then those of later keys while one value fills many granules.
   */
  private void spread(List<KeyValue> key, BigDecimal place, double rowsOfOneValue) {
    Key own = keys.get(key.size());
    BigDecimal step = own.type().step();
    if (step.signum() == 0) {
      key.add(KeyValue.of(place));
      return;
    }
    BigDecimal value =
        place
            .divide(step, 0, own.descending() ? RoundingMode.CEILING : RoundingMode.FLOOR)
            .multiply(step);
    key.add(KeyValue.of(value));
    Span next = span(key.size());
    if (next != null && rowsOfOneValue > (double) granuleRows) {
      BigDecimal share = place.subtract(value).abs().divide(step, DIGITS);
      spread(
          key,
          next.least().add(next.length().multiply(share)),
          rowsOfOneValue
              * keys.get(key.size()).type().step().doubleValue()
              / next.length().doubleValue());
    }
  }

  private record Span(BigDecimal least, BigDecimal length) {}

  /** Null unless the key at an index rises through known numbers. */
  private @Nullable Span span(int index) {
    if (index >= keys.size() || keys.get(index).descending() || bounds.get(index).isEmpty()) {
      return null;
    }
    BigDecimal least = bounds.get(index).get().lowerEndpoint().number();
    BigDecimal greatest = bounds.get(index).get().upperEndpoint().number();
    BigDecimal length =
        least == null || greatest == null
            ? BigDecimal.ZERO
            : greatest.subtract(least).add(keys.get(index).type().step());
    return least != null && length.signum() > 0 ? new Span(least, length) : null;
  }
}

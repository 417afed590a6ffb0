package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.engine.worker.operator.Need.Holder;
import io.plansim.internal.number.Units;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The need of an operator that keeps each row or group once, whichever thread brings it.
 *
 * @param unit "row" or "group"
 * @param beside what it holds besides those
 * @param floor what it takes to spill; null if it cannot
 */
public record RowBuffer(
    Holder holder,
    double items,
    String unit,
    double itemBytes,
    Overhead beside,
    @Nullable Overhead floor,
    boolean fitted)
    implements Need {

  /** Bytes that the threads share, and bytes that each busy one has. */
  public record Overhead(double shared, double perThread) {
    public static final Overhead NONE = new Overhead(0, 0);

    double at(long busy) {
      return shared + perThread * (double) busy;
    }
  }

  /** With further bytes that can spill. */
  public RowBuffer plus(double bytes) {
    Overhead more = new Overhead(beside.shared + bytes, beside.perThread);
    return new RowBuffer(holder, items, unit, itemBytes, more, floor, fitted);
  }

  public double ownBytes() {
    return items * itemBytes;
  }

  @Override
  public long bytes(long threads, long busy) {
    return (long) (ownBytes() + beside.at(busy));
  }

  @Override
  public long leastBytes(long threads, long busy) {
    return Math.min(bytes(threads, busy), floor == null ? Long.MAX_VALUE : (long) floor.at(busy));
  }

  @Override
  public long keptBytes(long threads, long busy) {
    return holder == Holder.JOIN ? bytes(threads, busy) : (long) ownBytes();
  }

  @Override
  public long pinnedBytes(long threads, long busy) {
    return holder == Holder.JOIN || floor == null ? leastBytes(threads, busy) : 0;
  }

  @Override
  public String formula(long threads, long busy) {
    List<String> parts = new ArrayList<>();
    if (items > 0) {
      parts.add(Units.count(items, unit) + " × " + Units.bytes(itemBytes));
    }
    if (beside.shared > 0) {
      parts.add(Units.bytes(beside.shared));
    }
    if (beside.perThread > 0) {
      parts.add(Units.count((double) busy, "thread") + " × " + Units.bytes(beside.perThread));
    }
    return String.join(" + ", parts);
  }
}

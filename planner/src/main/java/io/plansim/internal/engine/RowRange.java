package io.plansim.internal.engine;

import io.plansim.internal.number.Saturating;
import java.util.List;

/** A YTsaurus selector such as {@code [#10:#20]}: from one row up to, but without, another. */
public record RowRange(long from, long to) {
  /** How many of a table's rows some ranges select. No ranges select all. */
  public static long selectedRows(List<RowRange> ranges, long tableRows) {
    long selected = ranges.isEmpty() ? tableRows : 0;
    for (RowRange range : ranges) {
      selected = Saturating.add(selected, Math.max(0, Math.min(range.to, tableRows) - range.from));
    }
    return selected;
  }
}

package io.plansim.internal.engine.clickhouse.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Disjoint closed intervals of the number line that {@link Bound#value} uses, rising. */
final class Ranges {
  record Range(double low, double high) {}

  static final Ranges ALL = of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  static final Ranges NONE = new Ranges(List.of());

  private final List<Range> ranges;

  private Ranges(List<Range> ranges) {
    this.ranges = ranges;
  }

  static Ranges of(double low, double high) {
    return new Ranges(low <= high ? List.of(new Range(low, high)) : List.of());
  }

  static Ranges union(List<Ranges> sets) {
    List<Range> merged = new ArrayList<>();
    List<Range> rising =
        sets.stream()
            .flatMap(set -> set.ranges.stream())
            .sorted(Comparator.comparingDouble(Range::low))
            .toList();
    for (Range next : rising) {
      int last = merged.size() - 1;
      if (last >= 0 && next.low() <= merged.get(last).high()) {
        merged.set(
            last,
            new Range(merged.get(last).low(), Math.max(next.high(), merged.get(last).high())));
      } else {
        merged.add(next);
      }
    }
    return new Ranges(merged);
  }

  Ranges intersect(Ranges other) {
    List<Range> common = new ArrayList<>();
    int mine = 0;
    int theirs = 0;
    while (mine < ranges.size() && theirs < other.ranges.size()) {
      Range a = ranges.get(mine);
      Range b = other.ranges.get(theirs);
      common.addAll(of(Math.max(a.low(), b.low()), Math.min(a.high(), b.high())).ranges);
      if (a.high() < b.high()) {
        mine++;
      } else {
        theirs++;
      }
    }
    return new Ranges(common);
  }

  List<Range> list() {
    return ranges;
  }

  boolean isAll() {
    return ranges.equals(ALL.ranges);
  }

  boolean isPoint() {
    return ranges.size() == 1 && ranges.get(0).low() == ranges.get(0).high();
  }
}

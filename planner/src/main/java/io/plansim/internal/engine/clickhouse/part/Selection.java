package io.plansim.internal.engine.clickhouse.part;

import java.util.ArrayList;
import java.util.List;

/** The granules that are read of one part, in rising runs that do not overlap. */
public record Selection(PartLayout part, List<Run> runs) {
  /** The granules from one up to another, which is not included. */
  public record Run(long from, long until) {}

  public static Selection whole(PartLayout part) {
    return new Selection(part, List.of(new Run(0, part.granules())));
  }

  public long granules() {
    long granules = 0;
    for (int i = 0; i < runs.size(); i++) {
      granules += runs.get(i).until() - runs.get(i).from();
    }
    return granules;
  }

  public long rows() {
    long rows = 0;
    for (int i = 0; i < runs.size(); i++) {
      rows += part.rowsBefore(runs.get(i).until()) - part.rowsBefore(runs.get(i).from());
    }
    return rows;
  }

  /** So many of the granules, where an estimate tells their number and not their places. */
  Selection first(long count) {
    List<Run> kept = new ArrayList<>();
    long left = count;
    for (int i = 0; i < runs.size() && left > 0; i++) {
      long taken = Math.min(left, runs.get(i).until() - runs.get(i).from());
      kept.add(new Run(runs.get(i).from(), runs.get(i).from() + taken));
      left -= taken;
    }
    return new Selection(part, kept);
  }

  /** The granules that also lie in one of some rising runs. */
  Selection within(List<Run> others) {
    List<Run> common = new ArrayList<>();
    for (int mine = 0, theirs = 0; mine < runs.size() && theirs < others.size(); ) {
      Run one = runs.get(mine);
      Run other = others.get(theirs);
      if (Math.max(one.from(), other.from()) < Math.min(one.until(), other.until())) {
        common.add(
            new Run(Math.max(one.from(), other.from()), Math.min(one.until(), other.until())));
      }
      if (one.until() < other.until()) {
        mine++;
      } else {
        theirs++;
      }
    }
    return new Selection(part, common);
  }
}

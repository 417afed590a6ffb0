package io.plansim.internal.engine.clickhouse.read;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.PROJECTION;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MAX_PROJECTION_INDEX_ROWS;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MIN_ROWS_FOR_PROJECTION_INDEX;
import static io.plansim.internal.plan.Measure.COUNT;
import static io.plansim.internal.plan.Relation.AT_LEAST;
import static io.plansim.internal.plan.Relation.AT_MOST;
import static io.plansim.internal.plan.Relation.BELOW;

import io.plansim.internal.catalog.Projection;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.clickhouse.read.PartLayout.Selection;
import io.plansim.internal.engine.clickhouse.read.TableAccess.ProjectionAccess;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.plan.DecisionKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Whether a projection is read in place of its table, serves as an index into it, or is unused. */
final class ProjectionChoice {
  static final String INDEX = "index";
  private static final String READ = "read";
  private static final String NONE = "none";
  private static final DecisionKind KIND = DecisionKind.strategy("projection");

  private static final Condition IS_PRUNED =
      Condition.of(
          "the filter prunes {0} by {1}",
          "the filter drops no granule of {0}, which is sorted by {1}");
  private static final Condition COVERS =
      Condition.of("{0} holds every column read", "{0} lacks a column that the query reads");
  private static final Condition IS_INDEX =
      Condition.of("{0} holds _part_offset", "{0} does not hold _part_offset");
  private static final Comparison READS_LESS =
      Comparison.of(COUNT, "granules of {0}", BELOW, "the table's");
  private static final Comparison PART_IS_LARGE =
      Comparison.of(COUNT, "rows left in a part", AT_LEAST, MIN_ROWS_FOR_PROJECTION_INDEX);
  private static final Comparison MATCH_IS_SMALL =
      Comparison.of(COUNT, "rows of {0} to read there", AT_MOST, MAX_PROJECTION_INDEX_ROWS);

  /** The rows that key pruning leaves of one part, and of that part's projection. */
  private record PartRows(long ofTable, long ofProjection) {}

  /** {@code parts} has only those that no other beats on both counts, the largest first. */
  private record Candidate(ProjectionAccess access, Granules granules, List<PartRows> parts) {}

  private final SizedAccess read;

  /** The fewest granules first. */
  private final List<Candidate> candidates;

  ProjectionChoice(SizedAccess read) {
    this.read = read;
    this.candidates =
        read.access().projections.stream()
            .map(this::candidate)
            .sorted(Comparator.comparingLong(candidate -> candidate.granules().count()))
            .toList();
  }

  /** Each part has a projection of its own, which spans all values of its first sort column. */
  private Candidate candidate(ProjectionAccess access) {
    long partsPerLayout = PartLayout.partsPerLayout(read.size());
    Ranges ranges = access.condition().ranges();
    List<PartLayout> layouts = new ArrayList<>();
    List<PartRows> parts = new ArrayList<>();
    for (Selection kept : read.granules().selections()) {
      PartLayout layout =
          PartLayout.spanning(
              read.size(), access.column(), kept.part().rows(), kept.part().granules());
      layouts.add(layout);
      long matching =
          Math.max(
              layout.select(ranges).rows() / partsPerLayout,
              partsPerLayout > 1 ? PartLayout.GRANULE_ROWS : 0);
      parts.add(new PartRows(kept.rows() / partsPerLayout, matching));
    }
    parts.sort(
        Comparator.comparingLong(PartRows::ofTable)
            .reversed()
            .thenComparingLong(PartRows::ofProjection));
    List<PartRows> best = new ArrayList<>();
    for (PartRows part : parts) {
      if (best.isEmpty() || part.ofProjection() < best.get(best.size() - 1).ofProjection()) {
        best.add(part);
      }
    }
    return new Candidate(access, Granules.of(layouts, partsPerLayout, ranges), best);
  }

  /** Those of the projection that is read instead, else the table's. No setting changes that. */
  Granules granules() {
    return candidates.stream()
        .filter(candidate -> candidate.access().covers() && candidate.granules().dropsAny())
        .map(Candidate::granules)
        .filter(granules -> granules.count() < read.granules().count())
        .findFirst()
        .orElse(read.granules());
  }

  /** The table's rows in the granules that an index points into, at most one for each match. */
  long rowsByIndex() {
    long matches = candidates.get(0).granules().rows();
    long rowsPerValue =
        Math.max(
            1,
            read.size().rows()
                / Math.max(1, read.size().distinct(candidates.get(0).access().column()).orElse(1)));
    long pointers =
        candidates.get(0).access().condition().ranges().isPoint() ? rowsPerValue : matches;
    return Math.min(read.granules().rows(), Saturating.multiply(pointers, PartLayout.GRANULE_ROWS));
  }

  /** Empty if no projection is used. */
  String choose(Reasons why) {
    why.deciding(KIND, read.access().scan.alias(), null);
    String choice = readsOne(why) ? READ : indexesByOne(why) ? INDEX : NONE;
    why.chose(choice);
    if (choice.equals(NONE)) {
      return "";
    }
    why.fact(PROJECTION, choice);
    return choice;
  }

  private boolean readsOne(Reasons why) {
    for (int i = 0; i < candidates.size(); i++) {
      Candidate candidate = candidates.get(i);
      if (isPruned(READ, candidate, why)
          && why.check(COVERS, candidate.access().covers())
          && why.holds(READS_LESS, candidate.granules().count(), read.granules().count())) {
        return true;
      }
    }
    return false;
  }

  private boolean indexesByOne(Reasons why) {
    for (int i = 0; i < candidates.size(); i++) {
      Candidate candidate = candidates.get(i);
      if (isPruned(INDEX, candidate, why)
          && why.check(IS_INDEX, candidate.access().isIndex())
          && servesAPart(candidate.parts(), why)) {
        return true;
      }
    }
    return false;
  }

  private boolean isPruned(String use, Candidate candidate, Reasons why) {
    Projection projection = candidate.access().projection();
    why.trying(use).about(projection.name(), projection.sortedBy().get(0));
    if (why.explaining()
        && (!candidate.access().condition().isComplete() || !candidate.granules().hasBounds())) {
      why.assumed(
          "a projection prunes here only by constants, against the min and max of its first sort"
              + " column");
    }
    return why.check(IS_PRUNED, candidate.granules().dropsAny());
  }

  private static boolean servesAPart(List<PartRows> parts, Reasons why) {
    for (int i = 0; i < parts.size() && why.holds(PART_IS_LARGE, parts.get(i).ofTable()); i++) {
      if (why.holds(MATCH_IS_SMALL, parts.get(i).ofProjection())) {
        return true;
      }
    }
    return false;
  }
}

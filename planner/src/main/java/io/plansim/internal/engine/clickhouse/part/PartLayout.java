package io.plansim.internal.engine.clickhouse.part;

import io.plansim.internal.catalog.KeyValues;
import io.plansim.internal.catalog.Part;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.estimate.TableSize;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One part, or one part's projection, cut into granules.
 *
 * @param listed the catalog's part; null if it lists none
 * @param granuleRows the rows of each granule but the last
 * @param rowsAhead for equal parts with disjoint keys, the rows of those before this one
 * @param standsFor how many of the table's parts it is laid out for
 */
public record PartLayout(
    @Nullable Part listed,
    long rows,
    long granules,
    long granuleRows,
    long rowsAhead,
    long standsFor) {
  private static final long GRANULE_ROWS = 8192;
  private static final long GRANULE_BYTES = 10 * Units.MIB;

  /** The default of {@code min_bytes_for_wide_part}. */
  private static final long WIDE_PART_BYTES = 10 * Units.MIB;

  /** More equal parts than this are laid out as one, which only moves their edges. */
  private static final long MOST_PARTS_LAID_OUT = 1000;

  /** As stated; else short granules of narrow rows show a smaller {@code index_granularity}. */
  public static long granuleRows(Table table) {
    if (table.clickHouse().granuleRows().isPresent() || table.parts().isEmpty()) {
      return table.clickHouse().granuleRows().orElse(GRANULE_ROWS);
    }
    Part part = table.parts().get(0);
    long granules = part.granules().orElse(0);
    double rows = (double) part.rows() / (double) Math.max(1, granules);
    boolean isNarrow =
        rows * (double) table.bytes() < (double) table.rows() * (double) granuleBytes(table) / 4;
    return granules > Saturating.ceilDiv(part.rows(), GRANULE_ROWS) + 1
            && isNarrow
            && table.clickHouse().granuleBytes().isEmpty()
        ? Math.max(1, Long.highestOneBit(Math.round(rows * 1.5)))
        : GRANULE_ROWS;
  }

  /** 0 if granules are not cut for their bytes. */
  public static long granuleBytes(Table table) {
    return table.clickHouse().granuleBytes().orElse(GRANULE_BYTES);
  }

  /** The parts as listed, else {@code chunks} equal ones with disjoint keys. */
  public static List<PartLayout> of(TableSize size) {
    Table table = size.table();
    if (!table.parts().isEmpty() && table.rows() > 0) {
      return table.parts().stream()
          .map(part -> of(size, part, size.scale(part.rows())))
          .filter(part -> part.rows > 0)
          .toList();
    }
    long stated = Math.min(size.chunks(), size.rows());
    long count = stated > MOST_PARTS_LAID_OUT ? 1 : Math.max(stated, Math.min(size.rows(), 1));
    List<PartLayout> parts = new ArrayList<>();
    long ahead = 0;
    for (long i = 0; i < count; i++) {
      long rows = size.rows() / count + (i < size.rows() % count ? 1 : 0);
      long each = granuleRows(table);
      parts.add(
          new PartLayout(
              null,
              rows,
              granulesFor(size, rows, each),
              each,
              ahead,
              stated > MOST_PARTS_LAID_OUT ? stated : 1));
      ahead += rows;
    }
    return parts;
  }

  /** A listed part with this many rows. */
  private static PartLayout of(TableSize size, Part part, long rows) {
    long most = granuleRows(size.table());
    long stated = Math.max(1, part.granules().orElse(1));
    // Wide rows make granules shorter, which the stated count then shows.
    long each =
        stated > Saturating.ceilDiv(part.rows(), most) ? Math.max(1, part.rows() / stated) : most;
    boolean isAsListed = rows == part.rows() && part.granules().isPresent();
    return new PartLayout(
        part, rows, isAsListed ? stated : granulesFor(size, rows, each), each, 0, 1);
  }

  /** This part's projection, which has {@code rows} rows unless the catalog lists it. */
  public PartLayout projection(TableSize size, String name, long rows, boolean growsWithPart) {
    Part own = listed == null ? null : listed.projections().get(name);
    if (own != null) {
      return of(
          size, own, growsWithPart ? size.scale(own.rows()) : Math.min(this.rows, own.rows()));
    }
    return new PartLayout(
        null,
        rows,
        rows == this.rows ? granules : granulesFor(size, rows, granuleRows),
        granuleRows,
        -1,
        standsFor);
  }

  /** A compact part adds a tail of less than half a granule to the granule before it. */
  private static long granulesFor(TableSize size, long rows, long each) {
    boolean isCompact =
        (double) size.bytes() * (double) rows < (double) WIDE_PART_BYTES * (double) size.rows();
    return isCompact && rows > each && rows % each < each - rows % each
        ? rows / each
        : Saturating.ceilDiv(rows, each);
  }

  /** Whether the catalog gives its size, and no scale has changed that. */
  public boolean isAsListed() {
    return listed != null
        && listed.rows() == rows
        && listed.granules().orElse(granules) == granules;
  }

  public boolean lacks(String indexOrProjection) {
    return listed != null && listed.lacks().contains(indexOrProjection);
  }

  long rowsBefore(long granule) {
    if (granule >= granules) {
      return rows;
    }
    List<Part.Mark> marks = listed != null && isAsListed() ? listed.marks() : List.of();
    if (marks.isEmpty() || marks.get(marks.size() - 1).granule() != granules) {
      return Math.min(rows, Saturating.multiply(granule, granuleRows));
    }
    int found =
        Collections.binarySearch(
            marks,
            new Part.Mark(granule, 0, KeyValues.NONE),
            Comparator.comparingLong(Part.Mark::granule));
    if (found >= 0) {
      return marks.get(found).row();
    }
    Part.Mark before = marks.get(-found - 2);
    Part.Mark after = marks.get(-found - 1);
    return before.row()
        + (after.row() - before.row())
            / (after.granule() - before.granule())
            * (granule - before.granule());
  }
}

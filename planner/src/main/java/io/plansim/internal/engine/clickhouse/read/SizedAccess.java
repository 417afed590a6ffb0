package io.plansim.internal.engine.clickhouse.read;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.estimate.TableSize;
import io.plansim.internal.number.Saturating;

/** A read of a table at one size, after key pruning. */
public record SizedAccess(TableAccess access, Sizes sizes, TableSize size, Granules granules) {
  public SizedAccess(TableAccess access, Sizes sizes) {
    this(access, sizes, sizes.table(TableAccess.catalogTable(access.scan)));
  }

  private SizedAccess(TableAccess access, Sizes sizes, TableSize size) {
    this(access, sizes, size, Granules.of(size, access.keyRanges));
  }

  Table table() {
    return access.scan.table();
  }

  /** The bytes of the columns read, in this many of the table's rows. */
  long bytesOf(long rows) {
    long bytes = 0;
    for (int column : access.columns) {
      bytes = Saturating.add(bytes, size.columnBytes(column));
    }
    return (long) ((double) bytes * (double) rows / (double) Math.max(1, size.rows()));
  }

  /** What the count of granules rests on, beyond the catalog; empty if nothing. */
  public String doubt() {
    boolean unplaced = !access.keyRanges.isAll() && !granules.hasBounds();
    return unplaced
        ? "nothing is taken as pruned; give min and max of "
            + table().name()
            + "'s first key column"
        : access.doubt;
  }
}

package io.plansim.internal.engine.clickhouse.read;

import com.google.common.base.Suppliers;
import io.plansim.internal.catalog.Part;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.clickhouse.index.Doubts;
import io.plansim.internal.engine.clickhouse.part.Granules;
import io.plansim.internal.engine.clickhouse.part.PartLayout;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.estimate.TableSize;
import io.plansim.internal.number.Saturating;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A read of a table at one size, after pruning. */
public final class SizedAccess {
  private final TableAccess access;
  private final Sizes sizes;
  private final TableSize size;
  private final Granules ofParts;
  private final Granules granules;
  private final Supplier<ProjectionChoice> projections =
      Suppliers.memoize(() -> new ProjectionChoice(this));

  public SizedAccess(TableAccess access, Sizes sizes) {
    this.access = access;
    this.sizes = sizes;
    this.size = sizes.table(TableAccess.catalogTable(access.scan));
    this.ofParts =
        access.engine.hasGranules()
            ? access.pruning.ofParts(sizes)
            : Granules.all(PartLayout.of(size));
    this.granules =
        !access.engine.hasGranules()
            ? ofParts
            : access
                .pruning
                .ofGranules(ofParts, sizes)
                .doubting(
                    access.hasPartialDefinition() && access.isFiltered()
                        ? Doubts.assuming(
                            "this catalog lacks partitions, skip indexes and keys with expressions; import it anew")
                        : Doubts.NONE);
  }

  public TableAccess access() {
    return access;
  }

  public Sizes sizes() {
    return sizes;
  }

  public TableSize size() {
    return size;
  }

  /** What the table's own indexes leave. Joins are planned from that, before any projection. */
  public Granules granules() {
    return granules;
  }

  /** What partitions and column statistics leave. */
  public Granules ofParts() {
    return ofParts;
  }

  /** The catalog's parts that keep a granule; empty also if it lists none. */
  public List<Part> keptParts() {
    return granules.selections().stream()
        .flatMap(kept -> Stream.ofNullable(kept.part().listed()))
        .toList();
  }

  /** What the count of granules assumes; empty if nothing. */
  public String doubt() {
    return granules.doubts().assumed();
  }

  ProjectionChoice projections() {
    return projections.get();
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
}

package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.cost.Work;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.StepDraft;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.logical.Scan;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A read of some columns of a table's Parquet file. */
public class TableScan extends Physical {
  /** The rows that DuckDB stores, and hands to a thread, at a time. */
  public static final int ROW_GROUP_ROWS = 122_880;

  private final Table table;
  private final @Nullable Need buffers;
  private final long readRows;
  private final String label;
  private final long readBytes;

  /** {@code buffers} is null where the engine does not count them. */
  public TableScan(Scan scan, String label, Estimate read, @Nullable Need buffers) {
    super(List.of(), read, scan.position());
    this.table = scan.table();
    this.label = label;
    this.buffers = buffers;
    this.readRows = read.rowCount();
    this.readBytes = read.bytes();
  }

  /** What explanations call each scan: its table, or its alias if the table is read twice. */
  public static Function<Scan, String> labels(List<Scan> scans) {
    Map<String, Long> uses =
        scans.stream()
            .collect(Collectors.groupingBy(scan -> scan.table().name(), Collectors.counting()));
    return scan ->
        uses.getOrDefault(scan.table().name(), 0L) > 1 ? scan.alias() : scan.table().name();
  }

  @Override
  protected void decide(Reasons why, TaskState run) {
    if (buffers != null) {
      run.read(this, buffers, readRows);
    }
    if (why.costing()) {
      step(run.threads(), why, run);
    }
  }

  protected final StepDraft step(long readers, Reasons why, TaskState run) {
    String title =
        !why.explaining() || label.equals(table.name()) ? label : table.name() + " " + label;
    return step("Scan", title, why, run)
        .reads(table.name())
        .work(Work.NONE.reading(readBytes).inJobs(readers).onSlots(readers));
  }

  @Override
  protected final void addTables(List<String> names, boolean labels) {
    names.add(labels ? label : table.name());
  }
}

package io.plansim.internal.engine.worker.duckdb;

import static io.plansim.internal.engine.worker.config.WorkerFacts.LATE_MATERIALIZATION;
import static io.plansim.internal.engine.worker.config.WorkerSettings.PREFER_RANGE_JOINS;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.SizedQuery;
import io.plansim.internal.engine.worker.duckdb.order.JoinOrder;
import io.plansim.internal.engine.worker.duckdb.order.Operator;
import io.plansim.internal.engine.worker.duckdb.rewrite.Rewritten;
import io.plansim.internal.engine.worker.operator.Footprint;
import io.plansim.internal.engine.worker.operator.Physical;
import io.plansim.internal.engine.worker.operator.PhysicalPlan;
import io.plansim.internal.engine.worker.operator.TableScan;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.Settings;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Plans one statement as DuckDB does. Threads and memory never change its plan. */
public final class DuckDbPlanner {
  private static final long SPILL_FLOOR_PER_THREAD = 11 * Units.MIB;

  static final Footprint FOOTPRINT =
      new Footprint(
          8,
          32,
          24,
          24,
          true,
          true,
          (holder, threads) -> Saturating.multiply(threads, SPILL_FLOOR_PER_THREAD));

  final Rewritten query;
  final List<ColumnType> types;
  final Function<Scan, String> labels;
  final boolean prefersRangeJoins;
  private final JoinOrder order;
  private final List<String> doubts;

  public DuckDbPlanner(LogicalQuery written, Session session) {
    Settings settings = session.current();
    this.query = Rewritten.of(written, session);
    this.order = new JoinOrder(query);
    this.types = DuckTypes.of(query);
    this.labels =
        TableScan.labels(
            query.roots().stream().flatMap(root -> root.all(Scan.class).stream()).toList());
    this.prefersRangeJoins = settings.get(PREFER_RANGE_JOINS);
    this.doubts =
        Stream.concat(query.assumptions().stream(), order.assumptions().stream()).toList();
  }

  public SizedQuery at(Sizes sizes) {
    List<Operator> roots = order.at(sizes);
    Lowering lowering = new Lowering(this, roots, sizes);
    List<Physical> lowered = roots.stream().map(lowering::lower).toList();
    long trace = lowering.trace();
    return new PhysicalPlan(
        lowered,
        FOOTPRINT,
        doubts,
        why -> {
          why.traced(trace);
          why.fact(LATE_MATERIALIZATION, false);
        });
  }
}

package io.plansim.internal.engine.clickhouse.order;

import com.google.common.base.Suppliers;
import io.plansim.internal.engine.clickhouse.read.SizedAccess;
import io.plansim.internal.engine.clickhouse.rewrite.Rewritten;
import io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.Sequence;
import io.plansim.internal.logical.analysis.TrueSizes;
import io.plansim.internal.settings.Settings;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** All that ordering a statement's joins needs and that no table size changes. Immutable. */
public final class JoinPlanner {
  final Rewritten query;
  final int limit;
  final boolean fillsWithNulls;
  private final boolean usesStatistics;
  private final Map<Integer, Selectivity.Closed> filters;

  public JoinPlanner(Rewritten query, Settings settings) {
    this.query = query;
    this.limit = (int) settings.get(ClickHouseSettings.JOIN_ORDER_LIMIT);
    this.fillsWithNulls = settings.get(ClickHouseSettings.JOIN_USE_NULLS);
    this.usesStatistics = settings.get(ClickHouseSettings.USE_STATISTICS);
    this.filters =
        query.query().root().all(Join.class).isEmpty()
            ? Map.of()
            : RowBeliefs.filtersOf(query.query());
  }

  /**
   * {@code reads} go by a scan's first column; {@code asWritten} is only asked about subqueries.
   */
  public JoinOrder order(Map<Integer, SizedAccess> reads, Supplier<TrueSizes.Estimates> asWritten) {
    IntFunction<Estimate> subqueries =
        place -> asWritten.get().of(Sequence.queriesOf(query.query().root()).get(place));
    boolean allSay =
        !usesStatistics
            || reads.values().stream()
                .allMatch(
                    read ->
                        !read.access().engine.hasGranules()
                            || read.size().table().clickHouse().columnStatistics().isPresent());
    Supplier<JoinOrder> unmerged =
        Suppliers.memoize(() -> new JoinOrder(this, beliefs(reads, subqueries, false), null));
    return new JoinOrder(this, beliefs(reads, subqueries, true), allSay ? null : unmerged);
  }

  private RowBeliefs beliefs(
      Map<Integer, SizedAccess> reads, IntFunction<Estimate> subqueries, boolean unlessStated) {
    return new RowBeliefs(
        filters,
        reads,
        table -> usesStatistics && table.clickHouse().columnStatistics().orElse(unlessStated),
        subqueries);
  }
}

package io.plansim.internal.engine.worker.duckdb;

import static io.plansim.internal.engine.worker.config.WorkerFacts.AGGREGATES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.PERFECT_HT_THRESHOLD;
import static io.plansim.internal.plan.Measure.COUNT;
import static io.plansim.internal.plan.Relation.AT_MOST;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.worker.operator.Breaker;
import io.plansim.internal.engine.worker.operator.Need;
import io.plansim.internal.engine.worker.operator.Physical;
import io.plansim.internal.engine.worker.operator.Run;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalPrinter;
import io.plansim.internal.logical.Output;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.plan.DecisionKind;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** DuckDB's choice of aggregate operator. */
final class DuckAggregate extends Breaker {
  private static final Comparison KEYS_FIT =
      Comparison.of(COUNT, "key bits", AT_MOST, PERFECT_HT_THRESHOLD);
  private static final Condition IS_GROUP_BY =
      Condition.of("it is a GROUP BY", "DISTINCT always hashes");
  private static final Condition IS_PLAIN =
      Condition.of(
          "it is a plain grouping", "it has a DISTINCT aggregate or several grouping sets");
  private static final Condition KEYS_BOUNDED =
      Condition.of("every key is a bounded integer", "{0} is no integer with known bounds");
  private static final Set<String> SAME_WITH_DISTINCT =
      Set.of("min", "max", "bool_and", "bool_or", "any_value", "first");
  private static final double WIDEST_RANGE = Integer.MAX_VALUE;

  /**
   * The grouping keys.
   *
   * @param unbounded the first key that is not a bounded integer; else null
   * @param boundsMissing whether that is only because the catalog has no min and max
   */
  record Keys(long bits, @Nullable Expr unbounded, boolean boundsMissing) {
    static Keys of(List<Output> keys, Bounds bounds, IntPredicate lacksBounds) {
      long bits = 0;
      for (Output key : keys) {
        Bounds.Range range = bounds.of(key.expr());
        ColumnType type = bounds.type(key.expr());
        double steps =
            range == null
                ? WIDEST_RANGE
                : Math.rint((range.max() - range.min()) * stepsPerUnit(type));
        if (stepsPerUnit(type) == 0 || steps >= WIDEST_RANGE || steps < 0) {
          boolean missing =
              range == null
                  && stepsPerUnit(type) > 0
                  && key.expr().columns().stream().anyMatch(lacksBounds);
          return new Keys(0, key.expr(), missing);
        }
        // Two more values: NULL, and the end of the range.
        bits += Long.SIZE - Long.numberOfLeadingZeros((long) steps + 2);
      }
      return new Keys(bits, null, false);
    }

    /** How a type that is stored as an integer counts on the catalog's number line; else 0. */
    private static double stepsPerUnit(ColumnType type) {
      return switch (type.kind()) {
        case INT32, INT64, UINT64, DATE -> 1;
        case DECIMAL -> type.widthBytes() > Long.BYTES ? 0 : Math.pow(10, type.scale());
        case TIMESTAMP -> 1e6;
        default -> 0;
      };
    }
  }

  private final @Nullable Aggregate grouping;
  private final boolean isPlain;
  private final Keys keys;
  private final Need need;
  private final LogicalPrinter printer;

  /** {@code node} is an {@link Aggregate}, or anything that removes duplicates. */
  DuckAggregate(
      LogicalNode node, Keys keys, Physical input, Estimate flow, LogicalPrinter printer) {
    super(input, flow, node.position());
    this.grouping = node instanceof Aggregate aggregate ? aggregate : null;
    this.isPlain =
        grouping != null
            && grouping.calls().stream()
                .allMatch(call -> !call.distinct() || SAME_WITH_DISTINCT.contains(call.function()))
            && !grouping.hasGroupingSets();
    this.keys = keys;
    this.printer = printer;
    this.need =
        grouping == null
            ? DuckDbPlanner.FOOTPRINT.ofGroups(flow.rows(), Need.width(input.flow()), 0)
            : DuckDbPlanner.FOOTPRINT.ofAggregate(grouping, input.flow(), flow);
  }

  @Override
  protected void decide(Reasons why, Run run) {
    why.deciding(DecisionKind.AGGREGATE, subject(why), position);
    String strategy = operator(why);
    why.chose(strategy);
    finish("Aggregate", strategy, need, why, run);
  }

  private String operator(Reasons why) {
    if (grouping != null && grouping.keys().isEmpty()) {
      return "ungrouped";
    }
    why.trying("perfect-hash");
    if (!why.check(IS_GROUP_BY, grouping != null) || !why.check(IS_PLAIN, isPlain)) {
      return "hash";
    }
    Expr unbounded = keys.unbounded();
    if (unbounded != null && why.explaining()) {
      why.about(printer.text(unbounded));
      if (keys.boundsMissing()) {
        why.assumed(
            "the catalog has no min and max for "
                + printer.text(unbounded)
                + ", though a Parquet file has");
      }
    }
    return why.check(KEYS_BOUNDED, unbounded == null) && why.holds(KEYS_FIT, keys.bits())
        ? "perfect-hash"
        : "hash";
  }

  @Override
  protected void report(Reasons why, Run run) {
    super.report(why, run);
    why.fact(AGGREGATES, run.of(this).strategy);
  }
}

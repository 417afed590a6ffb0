package io.plansim.internal.engine.worker.duckdb.bounds;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.worker.duckdb.release.Novelty;
import io.plansim.internal.engine.worker.duckdb.release.Rules;
import io.plansim.internal.engine.worker.duckdb.scan.ScanFilters;
import io.plansim.internal.engine.worker.duckdb.scan.Storage;
import io.plansim.internal.estimate.TableSize;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.ExprTypes;
import io.plansim.internal.logical.Scan;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The bounds that DuckDB knows for each column, from the table's statistics, as filters and joins
 * narrow them on the way up the plan.
 */
public final class Bounds {
  private final List<ColumnType> types;
  private final @Nullable ValueRange[] ranges;
  private final Rules rules;
  private final ComputedRanges computed;

  public Bounds(List<ColumnType> types, Rules rules) {
    this.types = types;
    this.ranges = new ValueRange[types.size()];
    this.rules = rules;
    this.computed = new ComputedRanges(this, arePassedFar());
  }

  /** Whether they pass through WITH queries, aggregates and most functions, as in DuckDB 2.0. */
  public boolean arePassedFar() {
    return rules.has(Novelty.WIDER_BOUNDS);
  }

  /** Whether DuckDB takes any from this table. */
  public boolean areReadFrom(Table table) {
    return rules.runs("statistics_propagation") && Storage.of(table) != Storage.FILES;
  }

  public void read(Scan scan, TableSize size, BitSet columns) {
    boolean known = areReadFrom(scan.table());
    for (int id = columns.nextSetBit(scan.firstColumn());
        scan.provides(id);
        id = columns.nextSetBit(id + 1)) {
      ranges[id] = known ? stored(size, id - scan.firstColumn()) : null;
    }
  }

  private @Nullable ValueRange stored(TableSize size, int index) {
    Column column = size.table().column(index);
    Optional<Bound> min = size.min(index);
    Optional<Bound> max = size.max(index);
    boolean nullable = size.nulls(index).orElse(1) > 0;
    if (!column.type().isFixedWidth()) {
      ValueRange.Text text =
          new ValueRange.Text(
              min.map(Bound::text).orElse(null),
              max.map(Bound::text).orElse(null),
              maxLength(size.table(), index));
      return new ValueRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, nullable, text);
    }
    return min.isPresent() && max.isPresent()
        ? new ValueRange(min.get().value(), max.get().value(), nullable, null)
        : null;
  }

  /**
   * DuckDB knows the lengths only of its own tables' text. Flags are known by their mean length.
   */
  private static long maxLength(Table table, int index) {
    if (Storage.of(table) != Storage.NATIVE) {
      return Long.MAX_VALUE;
    }
    return table
        .column(index)
        .maxLength()
        .orElse(table.columnBytes(index) <= table.rows() ? 1 : Long.MAX_VALUE);
  }

  /** Whether DuckDB packs this text into a number. */
  public boolean isOneLetter(ValueRange.Text text) {
    return text.maxLength() <= 1 && rules.runs("compressed_materialization");
  }

  public void define(int id, @Nullable ValueRange range) {
    ranges[id] = range;
  }

  public void forget(BitSet columns) {
    columns.stream().filter(id -> id < ranges.length).forEach(id -> ranges[id] = null);
  }

  public void mayBeNull(BitSet columns) {
    for (int id = columns.nextSetBit(0);
        id >= 0 && id < ranges.length;
        id = columns.nextSetBit(id + 1)) {
      ValueRange range = ranges[id];
      ranges[id] = range == null ? null : range.orNull(true);
    }
  }

  public @Nullable ValueRange of(Expr expr) {
    if (expr instanceof ColumnRef column) {
      return ranges[column.id()];
    } else if (!rules.runs("statistics_propagation")) {
      return null;
    } else if (expr instanceof Literal literal) {
      return constant(literal, type(literal));
    }
    return expr instanceof Call call && !call.args().isEmpty() ? computed.of(call) : null;
  }

  /** A constant beside a value of this type, which says what its text means. */
  static @Nullable ValueRange constant(Literal literal, ColumnType type) {
    Object value = literal.value();
    if (value instanceof BigDecimal number) {
      return ValueRange.of(number.doubleValue(), number.doubleValue());
    } else if (value instanceof String text && type.kind() == ColumnType.Kind.STRING) {
      return new ValueRange(
          Double.NEGATIVE_INFINITY,
          Double.POSITIVE_INFINITY,
          false,
          new ValueRange.Text(text, text, text.length()));
    }
    return value == null || !type.isTemporal()
        ? null
        : Bound.parse(value.toString(), type)
            .map(bound -> ValueRange.of(bound.value(), bound.value()))
            .orElse(null);
  }

  public ColumnType type(Expr expr) {
    return ExprTypes.of(expr, types::get);
  }

  /** Goes on with only the rows that pass. A strict comparison keeps its limit in the range. */
  public void assume(Expr condition) {
    if (condition instanceof Call list
        && list.op() == Op.IN
        && !ScanFilters.isScatteredList(list)) {
      ValueRange items = of(list.arg(1));
      for (Expr item : list.argsAfterFirst()) {
        items = ValueRange.union(items, of(item));
      }
      narrow(list.arg(0), Op.EQ, items);
    } else if (condition instanceof Call test
        && test.op().isComparison()
        && test.op() != Op.NOT_DISTINCT) {
      boolean bare = !(test.arg(0) instanceof Call) && !(test.arg(1) instanceof Call);
      ValueRange left = bare ? of(test.arg(0)) : null;
      narrow(test.arg(0), test.op(), bare ? of(test.arg(1)) : null);
      narrow(test.arg(1), test.op().mirrored(), left);
    }
  }

  private void narrow(Expr expr, Op op, @Nullable ValueRange other) {
    ValueRange own = expr instanceof ColumnRef ? of(expr) : null;
    if (own == null) {
      return;
    }
    if (other != null && type(expr).isNumeric() && op != Op.NE) {
      own =
          own.with(
              op == Op.LT || op == Op.LE ? own.min() : Math.max(own.min(), other.min()),
              op == Op.GT || op == Op.GE ? own.max() : Math.min(own.max(), other.max()));
    }
    ranges[((ColumnRef) expr).id()] = own.orNull(false);
  }
}

package io.plansim.internal.engine.worker.datafusion;

import com.google.common.collect.Range;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.worker.operator.Physical;
import io.plansim.internal.engine.worker.operator.TaskState;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.number.Saturating;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What DataFusion believes of an operator's output.
 *
 * @param rows {@link #UNKNOWN} if it has no estimate
 * @param columns in its order, on which a projection's byte size depends
 * @param ranges of the columns whose bounds it knows
 */
record Statistics(
    long rows,
    boolean exact,
    ByteSize bytes,
    List<Integer> columns,
    Map<Integer, Range<Double>> ranges) {
  static final long UNKNOWN = -1;

  /**
   * A size in bytes. Swapping a join's sides adds a projection, which gives the join a size.
   *
   * @param join the one whose swap changes the size to {@code ifSwapped}
   */
  record ByteSize(long plain, long ifSwapped, @Nullable Physical join) {
    static final ByteSize NONE = of(UNKNOWN);

    static ByteSize of(long bytes) {
      return new ByteSize(bytes, bytes, null);
    }

    long in(TaskState run) {
      return join != null && run.of(join).swapped ? ifSwapped : plain;
    }

    ByteSize times(double share) {
      return new ByteSize(share(plain, share), share(ifSwapped, share), join);
    }
  }

  /** Of an operator that keeps no statistics for its columns. */
  static Statistics ofRows(long rows, boolean exact, List<Integer> columns) {
    return new Statistics(rows, exact, ByteSize.NONE, columns, Map.of());
  }

  static long share(long count, double share) {
    return count == UNKNOWN ? UNKNOWN : (long) Math.ceil((double) count * share);
  }

  boolean hasRows() {
    return rows != UNKNOWN;
  }

  Statistics withBytes(ByteSize size) {
    return new Statistics(rows, exact, size, columns, ranges);
  }

  /** The rows times the width of these types; unknown unless all are plain numbers or times. */
  long bytesAs(List<ColumnType> types) {
    boolean primitive = types.stream().allMatch(type -> type.isNumeric() || type.isTemporal());
    long width =
        types.stream()
            .mapToLong(type -> type.kind() == ColumnType.Kind.DECIMAL ? 16 : type.widthBytes())
            .sum();
    return primitive && hasRows() ? Saturating.multiply(rows, width) : UNKNOWN;
  }

  /**
   * Version 44 looks each input column up among the outputs, by its place. So it finds a size only
   * if every column that is read stands early enough.
   */
  Statistics projected(List<Output> outputs, IntFunction<ColumnType> types) {
    Map<Integer, Range<Double>> kept = new HashMap<>();
    BitSet read = new BitSet();
    for (Output output : outputs) {
      output.expr().addColumnsTo(read);
      if (output.expr() instanceof ColumnRef column && ranges.containsKey(column.id())) {
        kept.put(output.id(), ranges.get(column.id()));
      }
    }
    List<Integer> ids = outputs.stream().map(Output::id).toList();
    boolean found = columns.stream().skip(outputs.size()).noneMatch(read::get);
    long size = found ? bytesAs(ids.stream().map(types::apply).toList()) : UNKNOWN;
    return new Statistics(rows, exact, size == UNKNOWN ? bytes : ByteSize.of(size), ids, kept);
  }

  Statistics limited(RowLimit limit) {
    long rest =
        hasRows()
            ? Math.max(0, rows - limit.offset())
            : limit.count() == RowLimit.ALL ? UNKNOWN : limit.count();
    return hasRows() && limit.offset() == 0 && rows <= limit.count()
        ? this
        : ofRows(Math.min(rest, limit.count()), exact, columns);
  }
}

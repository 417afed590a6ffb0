package io.plansim.internal.engine.worker.duckdb.memory;

import static io.plansim.internal.engine.worker.duckdb.memory.RowLayout.POINTER_BYTES;
import static io.plansim.internal.engine.worker.duckdb.memory.RowLayout.TEXT_HEADER_BYTES;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.engine.worker.operator.GroupedValues;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.logical.AggregateCall;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the aggregate functions of one grouping keep. Only their place in the group's row can spill.
 *
 * @param inRow the bytes in each group's row
 * @param perGroup the bytes outside it
 * @param perValue the bytes for each input row
 * @param returned the bytes that each input row takes in the results
 * @param perOrderedValue the bytes for each input row that waits to be put in order
 * @param fitted whether DuckDB's limit is known to count all of it
 */
record GroupStates(
    double inRow,
    double perGroup,
    double perValue,
    double returned,
    double perOrderedValue,
    boolean fitted) {
  static final GroupStates NONE = new GroupStates(0, 0, 0, 0, 0, true);

  private static final int HEADER_BYTES = 24;

  /** The first segment of a list has a header and room for this many values. */
  private static final int FIRST_SEGMENT_VALUES = 4;

  /** Lists and texts grow by doubling, and leave their old room behind. */
  private static final double LIST_SLACK = 2.9;

  private static final double TEXT_SLACK = 4;
  private static final double RESULT_SLACK = 1.3;

  /** A call with an ORDER BY keeps its rows, and then sorts them. */
  private static final double ORDERED_COPIES = 5;

  static GroupStates of(List<AggregateCall> calls, Estimate input) {
    return calls.stream().map(call -> of(call, input)).reduce(NONE, GroupStates::plus);
  }

  private static GroupStates of(AggregateCall call, Estimate input) {
    int[] ids = GroupedValues.arguments(call);
    RowLayout values = RowLayout.of(input, ids);
    double width = input.width(ids);
    double ordered = ids.length > 1 ? ORDERED_COPIES * values.bytes() : 0;
    return switch (GroupedValues.of(call)) {
      case NOTHING -> new GroupStates(fixedBytes(call, input), 0, 0, 0, 0, true);
      case ONE -> new GroupStates(RowLayout.aligned(values.fixed()), values.heap(), 0, 0, 0, true);
      case LIST ->
          new GroupStates(
              HEADER_BYTES,
              TEXT_HEADER_BYTES + FIRST_SEGMENT_VALUES * values.fixed(),
              LIST_SLACK * values.bytes(),
              RESULT_SLACK * values.bytes(),
              ordered,
              true);
      case TEXT ->
          new GroupStates(
              TEXT_HEADER_BYTES,
              POINTER_BYTES,
              TEXT_SLACK * (width + 1),
              RESULT_SLACK * (width + 1),
              ordered,
              true);
      // These keep their values outside the memory that DuckDB counts.
      case SAMPLE -> new GroupStates(2 * HEADER_BYTES, 0, 0, 0, 0, false);
    };
  }

  private static int fixedBytes(AggregateCall call, Estimate input) {
    String name = call.function();
    if (name.startsWith("count") || name.startsWith("bool_") || name.startsWith("bit_")) {
      return 8;
    } else if (name.startsWith("approx_") || name.equals("corr") || name.startsWith("regr_")) {
      return 64;
    }
    boolean ofFloats =
        IntStream.of(GroupedValues.arguments(call))
            .allMatch(id -> input.column(id).type().equals(ColumnType.DOUBLE));
    return ofFloats && (name.equals("sum") || name.equals("avg")) ? 16 : 24;
  }

  private GroupStates plus(GroupStates other) {
    return new GroupStates(
        inRow + other.inRow,
        perGroup + other.perGroup,
        perValue + other.perValue,
        returned + other.returned,
        perOrderedValue + other.perOrderedValue,
        fitted && other.fitted);
  }
}

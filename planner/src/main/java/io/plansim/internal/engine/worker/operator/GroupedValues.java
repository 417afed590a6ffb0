package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.AggregateCall;
import io.plansim.internal.logical.Output;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which of a group's values an aggregate function keeps. */
public enum GroupedValues {
  NOTHING(""),
  ONE(
      "min max any_value arbitrary first last first_value last_value arg_min arg_max argmin argmax min_by max_by"),
  /** All, as the list that it returns. */
  LIST("list array_agg json_group_array json_group_object"),
  /** All, joined into one text. */
  TEXT("string_agg listagg group_concat"),
  /** All, to pick a result from. */
  SAMPLE(
      "median quantile quantile_cont quantile_disc percentile_cont percentile_disc mad mode entropy histogram");

  private final String functions;

  GroupedValues(String functions) {
    this.functions = " " + functions + " ";
  }

  public static GroupedValues of(AggregateCall call) {
    String word = " " + call.function() + " ";
    return Stream.of(values())
        .filter(kind -> kind.functions.contains(word))
        .findFirst()
        .orElse(NOTHING);
  }

  /** A computed key is taken to be like the first column that it reads. */
  public static int[] keys(Aggregate aggregate) {
    return likeColumns(aggregate.keys().stream().map(Output::expr));
  }

  public static int[] arguments(AggregateCall call) {
    return likeColumns(call.args().stream());
  }

  public static int[] likeColumns(Stream<Expr> expressions) {
    return expressions
        .mapToInt(expr -> expr.columns().nextSetBit(0))
        .filter(id -> id >= 0)
        .toArray();
  }

  /**
   * The keys with the arguments of each DISTINCT call, which are grouped by in a table of their
   * own.
   */
  public static List<int[]> distinctSets(Aggregate aggregate) {
    return aggregate.calls().stream()
        .filter(AggregateCall::distinct)
        .map(AggregateCall::args)
        .distinct()
        .map(
            args ->
                IntStream.concat(
                        IntStream.of(keys(aggregate)), IntStream.of(likeColumns(args.stream())))
                    .distinct()
                    .sorted()
                    .toArray())
        .toList();
  }
}

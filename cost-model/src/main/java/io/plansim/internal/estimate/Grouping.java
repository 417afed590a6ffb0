package io.plansim.internal.estimate;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.number.Hashes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Counts of distinct values and of groups, and the result of an aggregation. */
final class Grouping {
  /** A value expected this often among the kept rows is as good as sure to be there. */
  private static final double SURELY_PRESENT = 12;

  /** A column with this share of distinct values is taken to determine the rest of its table. */
  private static final double NEARLY_UNIQUE = 0.6;

  private static final Set<String> PICKS_A_VALUE =
      Set.of(
          "min",
          "max",
          "some",
          "any",
          "any_value",
          "anylast",
          "first",
          "last",
          "first_value",
          "last_value",
          "min_by",
          "max_by",
          "argmin",
          "argmax",
          "arg_min",
          "arg_max");
  private static final Set<String> COLLECTS_VALUES =
      Set.of(
          "aggregate_list",
          "agg_list",
          "aggregate_list_distinct",
          "agg_list_distinct",
          "list",
          "array_agg",
          "string_agg",
          "listagg",
          "group_concat",
          "collect",
          "grouparray",
          "groupuniqarray");

  private Grouping() {}

  /** The distinct values left when each of the rows is kept with some probability. */
  static double surviving(double distinct, double rows, double kept) {
    double values = Math.min(distinct, rows);
    if (kept >= 1 || values <= 0) {
      return values;
    }
    double rowsPerValue = rows / values;
    if (rowsPerValue * kept >= SURELY_PRESENT) {
      return values;
    }
    double present = rowsPerValue == 1 ? kept : -Math.expm1(rowsPerValue * Math.log1p(-kept));
    return Math.max(Math.min(1, values), values * present);
  }

  /** The groups of a GROUP BY, for which NULL is one more value. */
  static double count(Estimate input, int[] ids) {
    return combinations(input, ids, 1);
  }

  /** The keys that a join can find, which hold no NULL. */
  static double joinable(Estimate input, int[] ids) {
    return combinations(input, ids, 0);
  }

  /** Columns of different tables are independent; those of one combine in at most its rows. */
  private static double combinations(Estimate input, int[] ids, int nullValues) {
    if (input.rows() == 0 || input.isUnique(ids)) {
      return input.rows();
    }
    ColumnEstimate[] columns = new ColumnEstimate[ids.length];
    for (int i = 0; i < ids.length; i++) {
      columns[i] = input.column(ids[i]);
    }
    boolean[] counted = new boolean[ids.length];
    double groups = 1;
    for (int first = 0; first < ids.length && groups < input.rows(); first++) {
      if (!counted[first]) {
        groups *= combinationsOfOwner(input, ids, columns, first, counted, nullValues);
      }
    }
    return Math.min(groups, input.rows());
  }

  private static double combinationsOfOwner(
      Estimate input,
      int[] ids,
      ColumnEstimate[] columns,
      int first,
      boolean[] counted,
      int nullValues) {
    Lineage owner = columns[first].owner();
    double product = 1;
    double most = owner.rows;
    double largest = 1;
    for (int i = first; i < ids.length; i++) {
      if (columns[i].owner() != owner) {
        continue;
      }
      counted[i] = true;
      double values =
          Math.max(1, input.distinct(ids[i]) + (columns[i].nullShare() > 0 ? nullValues : 0));
      if (!repeatsEarlier(columns, first, i)) {
        product = Math.min(product * values, Estimate.MAX_ROWS);
      }
      largest = Math.max(largest, values);
      if (columns[i].domain() >= NEARLY_UNIQUE * owner.rows) {
        most = Math.min(most, values);
      }
    }
    return Math.max(largest, Math.min(product, most));
  }

  private static boolean repeatsEarlier(ColumnEstimate[] columns, int first, int index) {
    for (int i = first; i < index; i++) {
      if (columns[i] == columns[index]) {
        return true;
      }
    }
    return false;
  }

  /** One row for each group, with every column kept. */
  static Estimate onePerGroup(Estimate input, int[] ids) {
    if (input.isUnique(ids)) {
      return input;
    }
    Keys keys = Keys.of(ids).plus(input.keys);
    Basis basis = basis(input, ids, input.rows());
    ColumnEstimate[] columns = input.columns;
    int soleKey = ids.length == 1 ? input.indexOf(ids[0]) : -1;
    if (soleKey >= 0 && columns[soleKey].topShare() > 0) {
      columns = columns.clone();
      columns[soleKey] = columns[soleKey].withTopShare(0);
    }
    return new Estimate(count(input, ids), input.ids, columns, input.distinct, keys, basis);
  }

  static Estimate aggregate(Estimate input, int[] ids, List<ComputedColumn> aggregates) {
    if (ids.length == 0) {
      Basis oneRow = Basis.known(1, Hashes.mix(input.basis.signature(), 0));
      return result(input, input, ids, aggregates, 1, Keys.of(ids), oneRow);
    }
    Estimate groups = onePerGroup(input, ids);
    return result(input, groups, ids, aggregates, groups.rows(), Keys.of(ids), groups.basis);
  }

  static Estimate groupingSets(Estimate input, List<int[]> sets, List<ComputedColumn> aggregates) {
    int[] ids = sets.stream().flatMapToInt(Arrays::stream).distinct().toArray();
    double rows = 0;
    for (int[] set : sets) {
      rows += set.length == 0 ? 1 : count(input, set);
    }
    Basis basis = basis(input, ids, Math.max(1, input.rows()) * sets.size());
    return result(input, input, ids, aggregates, rows, Keys.NONE, basis);
  }

  private static Basis basis(Estimate input, int[] ids, double mostRows) {
    if (input.rows() == 0) {
      return input.basis;
    }
    boolean guessed = false;
    for (int id : ids) {
      guessed |= input.column(id).distinctGuessed();
    }
    return input.basis.estimated(input.rows(), mostRows, guessed);
  }

  private static Estimate result(
      Estimate input,
      Estimate keyColumns,
      int[] ids,
      List<ComputedColumn> aggregates,
      double rows,
      Keys keys,
      Basis basis) {
    Columns columns = new Columns(ids.length + aggregates.size());
    for (int id : ids) {
      columns.addFrom(keyColumns, id);
    }
    Lineage origin = new Lineage(rows, null);
    for (ComputedColumn aggregate : aggregates) {
      ColumnEstimate column = aggregated(input, aggregate, origin);
      columns.add(aggregate.id(), column, Math.min(rows, column.domain()));
    }
    return columns.toEstimate(rows, keys, basis);
  }

  private static ColumnEstimate aggregated(
      Estimate input, ComputedColumn aggregate, Lineage origin) {
    ColumnType type = aggregate.type();
    if (aggregate.value() instanceof Expr.Call call && !call.args().isEmpty()) {
      String name = call.name().toLowerCase(Locale.ROOT);
      if (PICKS_A_VALUE.contains(name)) {
        ColumnEstimate argument = Derivation.of(input, call.arg(0));
        return argument.movedTo(origin, argument.domain()).withTopShare(0);
      }
      if (COLLECTS_VALUES.contains(name)) {
        ColumnEstimate item = Derivation.of(input, call.arg(0));
        double width = item.width() * input.rows() / origin.rows;
        return ColumnEstimate.unknown(type == null ? ColumnType.listOf(item.type()) : type, origin)
            .withWidth(Math.min(width, Estimate.MAX_ROWS));
      }
    }
    return ColumnEstimate.unknown(type == null ? ColumnType.DOUBLE : type, origin);
  }
}

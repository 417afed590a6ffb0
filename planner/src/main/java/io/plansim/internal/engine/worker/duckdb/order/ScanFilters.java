package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.engine.worker.duckdb.rewrite.Expressions;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Where the filters on one table run. Each of the two places that has any divides the estimate by
 * five.
 *
 * @param inScan whether the Parquet reader itself applies a filter
 * @param afterScan the terms that an operator above the reader tests
 */
public record ScanFilters(boolean inScan, List<Expr> afterScan) {
  /** An IN list with this many values that the reader leaves over is run as a join. */
  private static final int LONG_LIST = 5;

  public static ScanFilters of(List<Expr> terms) {
    boolean inScan = false;
    List<Expr> afterScan = new ArrayList<>();
    for (Expr term : terms) {
      boolean onlySkipsRowGroups = isScatteredList(term) || isChoiceOfRanges(term);
      if (term.columns().cardinality() != 1 || onlySkipsRowGroups) {
        afterScan.add(term);
      } else {
        inScan = true;
        if (narrowsToPrefixOnly(term)) {
          afterScan.add(term);
        }
      }
    }
    return new ScanFilters(inScan, afterScan);
  }

  long believedRows(long tableRows) {
    long rows = inScan && tableRows > 0 ? RowGuesses.filteredToAtLeastOne(tableRows) : tableRows;
    return afterScan.isEmpty() ? rows : RowGuesses.filteredToAtLeastOne(rows);
  }

  /** The number of values in each IN list that is run as a join. */
  public static List<Integer> longLists(List<Expr> expressions) {
    List<Integer> lengths = new ArrayList<>(0);
    for (Expr expr : expressions) {
      if (expr instanceof Call call) {
        lengths.addAll(longLists(call.args()));
        if (call.op() == Op.IN
            && call.args().size() > LONG_LIST
            && call.args().stream().skip(1).allMatch(Literal.class::isInstance)) {
          lengths.add(call.args().size() - 1);
        }
      }
    }
    return lengths;
  }

  /** An IN list of consecutive integers is a range; any other is scattered. */
  public static boolean isScatteredList(Expr term) {
    if (!(term instanceof Call list && list.op() == Op.IN && list.arg(0) instanceof ColumnRef)) {
      return false;
    }
    SortedSet<BigDecimal> values = new TreeSet<>();
    for (Expr item : list.args().subList(1, list.args().size())) {
      if (!(item instanceof Literal literal
          && literal.value() instanceof BigDecimal value
          && value.scale() <= 0)) {
        return true;
      }
      values.add(value);
    }
    BigDecimal span = values.last().subtract(values.first());
    return values.size() != list.args().size() - 1
        || span.compareTo(BigDecimal.valueOf(values.size() - 1L)) != 0;
  }

  private static boolean isChoiceOfRanges(Expr term) {
    return term.is(Op.OR)
        && term.disjuncts().stream().allMatch(Expressions::comparesColumnWithConstant);
  }

  /** A pattern such as {@code 'a%b'} gives the reader a range, and is then tested again. */
  private static boolean narrowsToPrefixOnly(Expr term) {
    return term instanceof Call like
        && like.op() == Op.LIKE
        && like.arg(0) instanceof ColumnRef
        && like.arg(1) instanceof Literal literal
        && literal.value() instanceof String pattern
        && pattern.matches("(?s)[^%_]++.*")
        && !pattern.matches("[^%_]++%*");
  }
}

package io.plansim.internal.engine.worker.duckdb.scan;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.analysis.Predicates;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Splits the filters on one table between its reader and an operator above. The reader's stand in a
 * PREWHERE filter over the scan, with hints of what the others let it skip.
 */
public final class ScanFilters {
  /** A hint that only skips row groups, and lowers no estimate. */
  private static final String OPTIONAL = "optional";

  /** A hint that the reader also tests rows by. */
  private static final String IMPLIED = "implied";

  /** An IN list with this many values that the reader leaves over is run as a join. */
  private static final int LONG_LIST = 5;

  private ScanFilters() {}

  /** Whether the node is a scan with the filters of its reader. */
  public static boolean isFilteredScan(LogicalNode node) {
    return node instanceof Filter filter
        && filter.clause() == Clause.PREWHERE
        && filter.input() instanceof Scan;
  }

  /** {@code canFail} are the terms that may raise an error, which the reader takes only alone. */
  public static LogicalNode place(Scan scan, List<Expr> terms, Predicate<Expr> canFail) {
    List<Expr> inScan = new ArrayList<>();
    List<Expr> after = new ArrayList<>();
    long others = terms.stream().filter(term -> !comparesColumnWithConstant(term)).count();
    for (Expr term : terms) {
      boolean isRisky = canFail.test(term) && (others > 1 || term.is(Op.IN));
      if (FileSet.picksFiles(scan, term)) {
        inScan.add(term);
      } else if (term.columns().cardinality() != 1 || isRisky || Predicates.isVolatile(term)) {
        after.add(term);
      } else if (isScatteredList(term) || isChoiceOfRanges(term)) {
        inScan.add(new Call(Op.FUNCTION, OPTIONAL, List.of(term)));
        after.add(term);
      } else if (narrowsToPrefixOnly(term)) {
        inScan.add(new Call(Op.FUNCTION, IMPLIED, List.of(term)));
        after.add(term);
      } else {
        inScan.add(term);
      }
    }
    LogicalNode read =
        inScan.isEmpty()
            ? scan
            : new Filter(scan, Expr.and(inScan), Clause.PREWHERE, scan.position());
    return Filter.over(read, after);
  }

  public static boolean isOptional(Expr term) {
    return term instanceof Call call && call.is(Op.FUNCTION) && call.name().equals(OPTIONAL);
  }

  /** Whether an operator above tests the term in full. */
  public static boolean isHint(Expr term) {
    return isOptional(term)
        || (term instanceof Call call && call.is(Op.FUNCTION) && call.name().equals(IMPLIED));
  }

  /** Whether the reader has a filter of its own for the term, and needs no expression. */
  public static boolean isBuiltIn(Expr term) {
    String pattern = patternOf(term);
    return isHint(term)
        || comparesColumnWithConstant(term)
        || (term.is(Op.IN) && ((Call) term).arg(0) instanceof ColumnRef)
        || (pattern != null && pattern.matches("[^%_]++%*"));
  }

  public static boolean comparesColumnWithConstant(Expr expr) {
    return expr instanceof Call call
        && call.op().isComparison()
        && call.arg(0) instanceof ColumnRef
        && call.arg(1) instanceof Literal;
  }

  public static boolean isLongList(Expr expr) {
    return expr instanceof Call call
        && call.op() == Op.IN
        && call.args().size() > LONG_LIST
        && call.argsAfterFirst().stream().allMatch(Literal.class::isInstance);
  }

  /** An IN list of consecutive integers is a range; any other is scattered. */
  public static boolean isScatteredList(Expr term) {
    if (!(term instanceof Call list && list.op() == Op.IN && list.arg(0) instanceof ColumnRef)) {
      return false;
    }
    SortedSet<BigDecimal> values = new TreeSet<>();
    for (Expr item : list.argsAfterFirst()) {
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
        && ((Call) term).args().stream().allMatch(ScanFilters::comparesColumnWithConstant);
  }

  /** The constant pattern that a LIKE tests a column by; else null. */
  public static @Nullable String patternOf(Expr term) {
    return term instanceof Call like
            && like.op() == Op.LIKE
            && like.arg(0) instanceof ColumnRef
            && like.arg(1) instanceof Literal literal
            && literal.value() instanceof String pattern
        ? pattern
        : null;
  }

  /** A pattern such as {@code 'a%b'} gives the reader a range, and is then tested again. */
  private static boolean narrowsToPrefixOnly(Expr term) {
    String pattern = patternOf(term);
    return pattern != null && pattern.matches("(?s)[^%_]++.*") && !pattern.matches("[^%_]++%*");
  }
}

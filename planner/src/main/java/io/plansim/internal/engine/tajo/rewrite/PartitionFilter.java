package io.plansim.internal.engine.tajo.rewrite;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Partition;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.analysis.ConstantValues;
import io.plansim.internal.logical.analysis.Evaluator;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The filters on a table that Tajo tests on its partitions ({@code PartitionedTableRewriter}). */
public final class PartitionFilter {
  private final Scan scan;
  private final List<Expr> terms;
  private final Optional<List<Partition>> survivors;

  PartitionFilter(Scan scan, List<Expr> filters) {
    this.scan = scan;
    this.terms =
        scan.table().partitionedBy().isEmpty()
            ? List.of()
            : filters.stream().filter(this::prunes).toList();
    this.survivors = testListedPartitions();
  }

  public boolean isEmpty() {
    return terms.isEmpty();
  }

  /** The listed partitions that survive; empty if plansim cannot tell which do. */
  public Optional<List<Partition>> survivors() {
    return survivors;
  }

  private Optional<List<Partition>> testListedPartitions() {
    List<Partition> listed = scan.table().partitions();
    if (listed.isEmpty() || !terms.stream().allMatch(PartitionFilter::comparesWithLiterals)) {
      return Optional.empty();
    }
    return Optional.of(
        listed.stream()
            .filter(partition -> terms.stream().allMatch(term -> accepts(term, partition)))
            .toList());
  }

  /** The share of the table that survives, from the statistics of the partition columns. */
  public double estimatedShare(Sizes sizes) {
    return scan.share(terms, sizes);
  }

  /** Whether a condition is only equalities of partition columns with constants. */
  public boolean namesPartitions(Expr condition) {
    if (condition.is(Op.AND) || condition.is(Op.OR)) {
      return ((Expr.Call) condition).args().stream().allMatch(this::namesPartitions);
    }
    return condition.is(Op.EQ) && comparesWithLiterals(condition) && placeOf(condition) >= 0;
  }

  /** A simple test of one partition column, or an OR of exactly two such tests. */
  private boolean prunes(Expr term) {
    List<Expr> tests = term.disjuncts();
    return placeOf(term) >= 0
        && tests.size() <= 2
        && tests.stream().allMatch(PartitionFilter::isSimpleTest);
  }

  private static boolean isSimpleTest(Expr test) {
    if (!(test instanceof Expr.Call call) || columnsAndFunctionsIn(test) != 1) {
      return false;
    }
    if (call.op() == Op.LIKE) {
      return call.arg(1) instanceof Expr.Literal pattern
          && !String.valueOf(pattern.value()).startsWith("%");
    }
    return call.op() == Op.EQ
        || call.op().isInequality()
        || call.op() == Op.BETWEEN
        || call.op() == Op.IN;
  }

  private static int columnsAndFunctionsIn(Expr expr) {
    if (expr instanceof Expr.Call call) {
      int inArguments = call.args().stream().mapToInt(PartitionFilter::columnsAndFunctionsIn).sum();
      return inArguments + (call.op() == Op.FUNCTION && inArguments > 0 ? 1 : 0);
    }
    return expr instanceof Expr.ColumnRef ? 1 : 0;
  }

  /** The place among the partition columns of the only column that is read; else -1. */
  private int placeOf(Expr expr) {
    BitSet columns = expr.columns();
    if (columns.cardinality() != 1) {
      return -1;
    }
    Column column = scan.column(columns.nextSetBit(0));
    return scan.table().partitionedBy().indexOf(column.name());
  }

  private static boolean comparesWithLiterals(Expr term) {
    return term.disjuncts().stream()
        .allMatch(
            test ->
                test instanceof Expr.Call call
                    && call.args().stream()
                        .allMatch(
                            arg -> arg instanceof Expr.ColumnRef || arg instanceof Expr.Literal));
  }

  private boolean accepts(Expr term, Partition partition) {
    String stored = partition.values().get(placeOf(term));
    ColumnType type = scan.column(term.columns().nextSetBit(0)).type();
    Expr value =
        new Expr.Literal(Objects.requireNonNullElse(ConstantValues.cast(stored, type), stored));
    return Evaluator.TRUNCATING
        .evaluate(term.substitute(column -> value))
        .equals(Expr.Literal.TRUE);
  }
}

package io.plansim.internal.engine.worker.duckdb.scan;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.FirstFile;
import io.plansim.internal.catalog.Partition;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.worker.duckdb.release.Novelty;
import io.plansim.internal.engine.worker.duckdb.release.Rules;
import io.plansim.internal.estimate.TableSize;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.analysis.ConstantValues;
import io.plansim.internal.logical.analysis.Evaluator;
import io.plansim.internal.number.Saturating;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files that a read of several opens, and the rows that DuckDB guesses them to hold. */
public final class FileSet {
  private static final long LEAST_ROW_BYTES = 10;
  private static final long LEAST_FILE_ROWS = 1000;
  private static final long FEW_ROWS = 10;

  private final Table table;
  private final boolean likeTheFirst;
  private final double shareOfFiles;
  private final double shareOfBytes;
  private final boolean keepsFirst;
  private final boolean isPickedBlindly;

  FileSet(Scan scan, List<Expr> terms, Rules rules) {
    this.table = scan.table();
    this.likeTheFirst = rules.has(Novelty.FILES_LIKE_THE_FIRST);
    Expr picking = Expr.and(terms.stream().filter(term -> picksFiles(scan, term)).toList());
    List<Partition> all = table.partitions();
    List<Expr> verdicts = all.stream().map(partition -> tested(picking, scan, partition)).toList();
    List<Partition> kept =
        IntStream.range(0, all.size())
            .filter(i -> !(verdicts.get(i) instanceof Literal constant) || constant.isTrue())
            .mapToObj(all::get)
            .toList();
    this.shareOfFiles = share(kept, partition -> partition.chunks().orElse(1));
    this.shareOfBytes = share(kept, Partition::bytes);
    this.keepsFirst = all.isEmpty() || (!kept.isEmpty() && kept.get(0).equals(all.get(0)));
    this.isPickedBlindly =
        all.isEmpty()
            ? !picking.conjuncts().isEmpty()
            : !verdicts.stream().allMatch(Literal.class::isInstance);
  }

  /** Whether a term reads only columns that the names of Hive's directories give. */
  public static boolean picksFiles(Scan scan, Expr term) {
    BitSet read = term.columns();
    return !read.isEmpty() && read.stream().allMatch(id -> isPartitionColumn(scan, id));
  }

  public static boolean isPartitionColumn(Scan scan, int id) {
    return scan.provides(id)
        && Storage.of(scan.table()) != Storage.NATIVE
        && scan.table().partitionedBy().contains(scan.column(id).name());
  }

  private static Expr tested(Expr condition, Scan scan, Partition partition) {
    return Evaluator.FLOATING.evaluate(
        condition.substitute(
            reference -> {
              Column column = scan.column(reference.id());
              String value =
                  partition.values().get(scan.table().partitionedBy().indexOf(column.name()));
              return value.equals("__HIVE_DEFAULT_PARTITION__")
                  ? Literal.NULL
                  : new Literal(ConstantValues.cast(value, column.type()));
            }));
  }

  private double share(List<Partition> kept, ToLongFunction<Partition> amount) {
    double all = table.partitions().stream().mapToDouble(amount::applyAsLong).sum();
    return all == 0 ? 1 : kept.stream().mapToDouble(amount::applyAsLong).sum() / all;
  }

  /** What the catalog lacks for the guess; else null. */
  @Nullable String lack() {
    if (isPickedBlindly) {
      return "plansim cannot tell which partitions of " + table.name() + " the filter keeps";
    }
    return table.firstFile().isPresent()
        ? null
        : "DuckDB guesses the rows of "
            + table.name()
            + " from its first file, and the catalog has no firstFile";
  }

  long believedRows(TableSize size) {
    long allFiles = table.chunksAssumed() ? size.scale(table.partitions().size()) : size.chunks();
    long files = Math.round((double) allFiles * shareOfFiles);
    long firstRows =
        table.firstFile().map(FirstFile::rows).orElse(size.rows() / Math.max(1, allFiles));
    if (likeTheFirst) {
      // It forgets what it read of the first file when a filter drops that.
      return keepsFirst ? Saturating.multiply(Math.max(1, firstRows), files) : 1;
    }
    if (files <= 1) {
      return files * firstRows;
    }
    return Saturating.multiply(
        Math.max(LEAST_FILE_ROWS, rowsOfEach(size, files, firstRows)), files);
  }

  /** The mean size of a file, over the bytes of a row in the first. */
  private long rowsOfEach(TableSize size, long files, long firstRows) {
    if (size.diskBytes().isEmpty()) {
      return firstRows;
    }
    long rows = Math.max(1, firstRows);
    long rowBytes =
        table
            .firstFile()
            .map(first -> first.dataBytes() / rows / (rows < FEW_ROWS ? FEW_ROWS + 1 - rows : 1))
            .orElse(table.diskBytes().orElse(0) / Math.max(1, table.rows()));
    double bytes = (double) size.diskBytes().getAsLong() * shareOfBytes;
    return (long) (bytes / (double) Math.max(LEAST_ROW_BYTES, rowBytes) / (double) files);
  }
}

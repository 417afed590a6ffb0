package io.plansim.internal.engine.tajo.stage;

import io.plansim.internal.engine.tajo.order.TableInput;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Sort;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One block of the global plan before any is merged for a broadcast join: a table, a join or a
 * shuffle, and the operators above it. Only {@link BlockCutter} writes to it.
 */
public final class ExecutionBlock {
  public static final ExecutionBlock[] NONE = {};

  /** How a block hands its output on. */
  public enum Shuffle {
    NONE,
    HASH,
    RANGE,
    SCATTERED;

    public final String word = name().toLowerCase(Locale.ROOT);
  }

  /** Tajo tells a shuffle with an empty list of keys from one whose keys were never set. */
  public enum Keys {
    SOME,
    EMPTY,
    UNSET
  }

  /** Children come before their parent, and left before right. */
  public final int index;

  /** What explanations call its output. */
  public String name;

  public @Nullable TableInput table;
  public @Nullable Join join;

  /** The blocks of a join's two sides. A union has one for each branch. */
  public ExecutionBlock[] left = NONE;

  public ExecutionBlock[] right = NONE;
  public String leftName = "";
  public String rightName = "";

  /** All that feed it, in Tajo's order: left to right, but a lone union's branches first. */
  public ExecutionBlock[] children = NONE;

  /** The tables that a broadcast join could bring into this block, by rising volume. */
  public TableInput[] tablesByVolume = {};

  /** This block alone, as the input of its own operators. */
  public final ExecutionBlock[] itself = {this};

  public BlockOperator[] operators = {};

  /** Whether nothing at all stands above its join. */
  public boolean endsInJoin;

  /** Whether it feeds a side of an outer join whose every row must come out. */
  public boolean preserved;

  public MeasuredRows output;

  /** The most rows that one task writes, where a partial phase or a limit caps them. */
  public double mostRowsPerTask = Double.POSITIVE_INFINITY;

  public Shuffle shuffle = Shuffle.NONE;
  public Keys keys = Keys.EMPTY;

  /** The partition count that the plan shows until the stage starts. */
  public int placeholderPartitions = 1;

  /** The different values of the shuffle's key, which cap its non-empty partitions. */
  public double keyValues = 1;

  double topKeyShare;
  int[] shuffleKey = {};

  /** The sort in whose order its rows leave. */
  @Nullable Sort sort;

  final LogicalQuery query;

  ExecutionBlock(int index, String name, MeasuredRows output, LogicalQuery query) {
    this.query = query;
    this.index = index;
    this.name = name;
    this.output = output;
  }

  void append(BlockOperator operator) {
    operators = Arrays.copyOf(operators, operators.length + 1);
    operators[operators.length - 1] = operator;
    endsInJoin = false;
    boolean keepsOrder =
        operator.kind() == BlockOperator.Kind.LIMIT || operator.kind() == BlockOperator.Kind.WRITE;
    sort = keepsOrder ? sort : null;
  }
}

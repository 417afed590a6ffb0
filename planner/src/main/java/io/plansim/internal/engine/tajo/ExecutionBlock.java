package io.plansim.internal.engine.tajo;

import io.plansim.internal.logical.Join;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One block of the global plan before any is merged for a broadcast join: a table, a join or a
 * shuffle, and the operators above it. Only {@link BlockCutter} writes to it.
 */
final class ExecutionBlock {
  static final ExecutionBlock[] NONE = {};

  /** How a block hands its output on. */
  enum Shuffle {
    NONE,
    HASH,
    RANGE,
    SCATTERED;

    final String word = name().toLowerCase(Locale.ROOT);
  }

  /** Tajo tells a shuffle with an empty list of keys from one whose keys were never set. */
  enum Keys {
    SOME,
    EMPTY,
    UNSET
  }

  /** Children come before their parent, and left before right. */
  final int index;

  /** What explanations call its output. */
  String name;

  @Nullable TableInput table;
  @Nullable Join join;

  /** The blocks of a join's two sides. A union has one for each branch. */
  ExecutionBlock[] left = NONE;

  ExecutionBlock[] right = NONE;
  String leftName = "";
  String rightName = "";

  /** All that feed it, in Tajo's order: left to right, but a lone union's branches first. */
  ExecutionBlock[] children = NONE;

  /** The tables that a broadcast join could bring into this block, by rising volume. */
  TableInput[] tablesByVolume = {};

  /** This block alone, as the input of its own operators. */
  final ExecutionBlock[] itself = {this};

  Operator[] operators = {};

  /** Whether nothing at all stands above its join. */
  boolean endsInJoin;

  /** Whether it feeds a side of an outer join whose every row must come out. */
  boolean preserved;

  Flow output;

  /** The most rows that one task writes, where a partial phase or a limit caps them. */
  double mostRowsPerTask = Double.POSITIVE_INFINITY;

  Shuffle shuffle = Shuffle.NONE;
  Keys keys = Keys.EMPTY;

  /** The partition count that the plan shows until the stage starts. */
  int placeholderPartitions = 1;

  /** The different values of the shuffle's key, which cap its non-empty partitions. */
  double keyValues = 1;

  double topKeyShare;

  ExecutionBlock(int index, String name, Flow output) {
    this.index = index;
    this.name = name;
    this.output = output;
  }

  void append(Operator operator) {
    operators = Arrays.copyOf(operators, operators.length + 1);
    operators[operators.length - 1] = operator;
    endsInJoin = false;
  }
}

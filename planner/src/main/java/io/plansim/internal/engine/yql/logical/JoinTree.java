package io.plansim.internal.engine.yql.logical;

import io.plansim.internal.estimate.JoinKind;
import java.util.ArrayList;
import java.util.List;

/** The inputs of a {@link Node.Join} and the order in which they meet. */
public sealed interface JoinTree {
  /** What this part passes up: the keys of the joins above it and the columns used after them. */
  List<Field> columns();

  /**
   * One input. A computed key is a column of a {@link Node.Project} here.
   *
   * @param alias as written, else the table's name; unique in its tree
   */
  record Input(String alias, Node node, boolean any) implements JoinTree {
    @Override
    public List<Field> columns() {
      return node.columns();
    }
  }

  /**
   * One join of two parts.
   *
   * @param label at the word JOIN, or at the WHERE term that made it
   * @param keys in the order of ON, then of WHERE; none for CROSS
   */
  record Pair(
      Label label,
      List<Field> columns,
      JoinKind kind,
      JoinTree left,
      JoinTree right,
      List<Key> keys,
      Hints hints,
      Cause cause)
      implements JoinTree {}

  /** An equality, by the ids of a column of the left part and one of the right. */
  record Key(int left, int right) {
    /** The same equality between the two parts exchanged. */
    @SuppressWarnings("ArgumentSelectionDefectChecker")
    public Key mirrored() {
      return new Key(right, left);
    }
  }

  /** The hints that the YT provider heeds. */
  record Hints(boolean merge, boolean compact, boolean star) {
    public static final Hints NONE = new Hints(false, false, false);
  }

  /** Why a pair exists. */
  enum Cause {
    WRITTEN,
    /** A CROSS JOIN that was regrouped, or became inner through an equality in WHERE. */
    REGROUPED_CROSS,
    IN_SUBQUERY,
    /** A half of a LEFT JOIN that FilterPushdownOverJoinOptionalSide has split. */
    SPLIT_LEFT_JOIN
  }

  /** A kind as YQL spells it, such as {@code LEFT ONLY}. */
  static String spelled(JoinKind kind) {
    return kind.name().replace('_', ' ').replace("ANTI", "ONLY");
  }

  /** The inputs, from left to right. */
  default List<Input> inputs() {
    List<Input> inputs = new ArrayList<>();
    collect(this, inputs);
    return inputs;
  }

  private static void collect(JoinTree tree, List<Input> inputs) {
    if (tree instanceof Pair pair) {
      collect(pair.left(), inputs);
      collect(pair.right(), inputs);
    } else {
      inputs.add((Input) tree);
    }
  }
}

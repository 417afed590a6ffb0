package io.plansim.internal.engine.yql.join;

import io.plansim.internal.engine.yql.flow.Wish;
import io.plansim.internal.engine.yql.logical.JoinTree;
import io.plansim.internal.engine.yql.logical.Label;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.input.Position;

/**
 * One join of two sides, prepared.
 *
 * @param subject such as {@code events ⋈ users}
 * @param label with the subject among its names, so that any join can be pinned
 * @param wish the order in which its reader could use its rows
 * @param inputs the slots of the inputs under it as bits, in a tree of at most 64
 */
@SuppressWarnings("ArrayRecordComponent") // Read at every point, and never changed or compared.
record Link(
    int slot,
    JoinTree.Pair pair,
    String subject,
    Label label,
    Operand left,
    Operand right,
    boolean keyTypesDiffer,
    int[] columnIds,
    Wish wish,
    boolean isTop,
    long inputs) {

  JoinKind kind() {
    return pair.kind();
  }

  Position position() {
    return pair.label().position();
  }

  /** The side that is not in this slot. */
  Operand otherThan(int childSlot) {
    return left.slot() == childSlot ? right : left;
  }

  /** The kind as seen from a side, as if that side stood on the left. */
  JoinKind kindFrom(Operand side) {
    return side.slot() == left.slot() ? kind() : kind().mirrored();
  }
}

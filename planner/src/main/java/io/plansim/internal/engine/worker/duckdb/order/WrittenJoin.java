package io.plansim.internal.engine.worker.duckdb.order;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.logical.Join;
import java.util.ArrayList;
import java.util.List;

/**
 * A join as it reaches DuckDB 2.0's search, with the rules that keep another order from changing
 * its result. Sets of relations are bit masks.
 */
final class WrittenJoin {
  /** Whatever includes part of {@code trigger} must include all of {@code required}. */
  private record Conflict(long trigger, long required) {}

  final Join join;
  final long left;
  final long right;

  /** The relations that its condition reads. */
  final long read;

  /** Whether it must stay one join with its whole condition. */
  final boolean isKeptWhole;

  /** What each side must hold at the least. */
  final long leftNeeds;

  final long rightNeeds;
  private final List<Conflict> conflicts = new ArrayList<>();

  WrittenJoin(Join join, long left, long right, long read, List<WrittenJoin> below) {
    this.join = join;
    this.left = left;
    this.right = right;
    this.read = read;
    for (WrittenJoin lower : below) {
      if (!lower.join.kind().isInnerOrCross()) {
        boolean semiJoins =
            lower.join.kind() == JoinKind.LEFT_SEMI && join.kind() == JoinKind.LEFT_SEMI;
        // A condition on the lower join's right side would let two semi joins associate.
        if (!semiJoins || (read & lower.right) == 0) {
          conflicts.add(
              new Conflict(
                  lower.right,
                  (lower.left & lower.read) == 0 ? lower.left : lower.left & lower.read));
        }
      }
    }
    this.isKeptWhole = !isCross() && (join.kind() != JoinKind.INNER || !conflicts.isEmpty());
    long needed = read;
    for (long before = -1; before != needed; ) {
      before = needed;
      for (Conflict conflict : conflicts) {
        needed |= (needed & conflict.trigger()) == 0 ? 0 : conflict.required();
      }
    }
    this.leftNeeds = needed & left;
    this.rightNeeds = needed & right;
  }

  boolean isCross() {
    return join.kind() == JoinKind.CROSS;
  }

  /** Whether joining these sets is the step that performs it. */
  boolean isDoneBy(long first, long second) {
    return !isWithin(first) && !isWithin(second) && isWithin(first | second);
  }

  private boolean isWithin(long set) {
    return isCross()
        ? (set & left) != 0 && (set & right) != 0
        : ((leftNeeds | rightNeeds) & ~set) == 0;
  }

  boolean allows(long first, long second) {
    long both = first | second;
    for (Conflict conflict : conflicts) {
      if ((both & conflict.trigger()) != 0 && (conflict.required() & ~both) != 0) {
        return false;
      }
    }
    return fits(first, second) || (join.kind().isInnerOrCross() && fits(second, first));
  }

  private boolean fits(long asLeft, long asRight) {
    return isCross()
        ? (asLeft & left) != 0 && (asRight & right) != 0
        : (leftNeeds & ~asLeft) == 0 && (rightNeeds & ~asRight) == 0;
  }
}

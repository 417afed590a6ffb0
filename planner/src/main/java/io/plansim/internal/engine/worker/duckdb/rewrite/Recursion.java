package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.SetOperation;

/** A recursive WITH query: a union whose last branch reads the rows of the round before. */
public final class Recursion {
  /** DuckDB's estimate takes this many rounds. */
  public static final long BELIEVED_ROUNDS = 1000;

  private Recursion() {}

  public static boolean isUnion(LogicalNode node) {
    return node instanceof SetOperation union
        && readsLastRound(union.inputs().get(union.inputs().size() - 1));
  }

  private static boolean readsLastRound(LogicalNode node) {
    return (node instanceof Block block && block.role() == Block.Role.LAST_ROUND)
        || (!(node instanceof SetOperation)
            && node.inputs().stream().anyMatch(Recursion::readsLastRound));
  }
}

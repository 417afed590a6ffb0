package io.plansim.internal.engine.yql.logical;

import io.plansim.internal.input.Position;

/** What a script does, after actions and loops are unrolled. */
public sealed interface Statement {
  Position position();

  /**
   * A SELECT whose rows go to the user, or are discarded.
   *
   * @param pragmas how many of the script's pragmas precede it
   */
  record Select(Position position, Node rows, int pragmas) implements Statement {}

  /**
   * An INSERT. A table that a later statement reads has a {@link Node.Reuse} for its rows.
   *
   * @param table the path; a temporary table's begins with {@code @}
   * @param cluster empty for the default cluster
   * @param appends whether it adds to rows that exist, in the catalog or from an earlier INSERT
   * @param pragmas how many of the script's pragmas precede it
   */
  record Insert(
      Position position, Node rows, String table, String cluster, boolean appends, int pragmas)
      implements Statement {
    public boolean temporary() {
      return table.startsWith("@");
    }
  }

  /** Later statements see what earlier ones wrote. Only those that read it wait for it. */
  record Commit(Position position) implements Statement {}
}

package io.plansim.internal.bench.duckdb;

import io.plansim.internal.bench.Tally;

/** The outcomes of a differential run of the worker. Small joins have a target of their own. */
public final class WorkerTally {
  final Tally upToTwoTables = new Tally();
  final Tally moreTables = new Tally();
  private final Tally.Counts leftOut = new Tally.Counts();
  private final Tally.Counts memory = new Tally.Counts();

  /** An empty difference is an agreement. */
  public void compared(int tables, String difference) {
    (tables <= 2 ? upToTwoTables : moreTables).compared(difference);
  }

  /** Counts how a query's memory outcome was compared, or why it was not. */
  void memory(String outcome) {
    memory.add(outcome);
  }

  public void leftOut(String reason) {
    leftOut.add(reason);
  }

  public boolean meetsTargets() {
    return upToTwoTables.agreement() >= 0.99 && moreTables.agreement() >= 0.9;
  }

  public String report() {
    return upToTwoTables.differences()
        + moreTables.differences()
        + leftOut.under("Left out")
        + "One or two tables: %s\nThree to six tables: %s\n".formatted(upToTwoTables, moreTables)
        + memory.under("Memory");
  }
}

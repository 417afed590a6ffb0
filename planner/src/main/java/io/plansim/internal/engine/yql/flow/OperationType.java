package io.plansim.internal.engine.yql.flow;

/** The kinds of step in a YT plan. */
public enum OperationType {
  MAP("Map"),
  REDUCE("Reduce"),
  MAP_REDUCE("MapReduce"),
  SORT("Sort"),
  MERGE("Merge"),

  /** Rows that the engine computes itself. */
  FILL("Fill"),
  /** An empty table. */
  TOUCH("Touch"),
  /** Gives an INSERT's rows their final path. */
  PUBLISH("Publish"),
  /** A table read straight to the user. */
  READ("Read");

  private final String word;

  OperationType(String word) {
    this.word = word;
  }

  /** Whether the scheduler runs it as jobs. Only these are listed in the facts. */
  public boolean hasJobs() {
    return compareTo(MERGE) <= 0;
  }

  /** Whether its jobs run the script's code. */
  public boolean runsCode() {
    return compareTo(MAP_REDUCE) <= 0;
  }

  public boolean shuffles() {
    return this == MAP_REDUCE || this == SORT;
  }

  @Override
  public String toString() {
    return word;
  }
}

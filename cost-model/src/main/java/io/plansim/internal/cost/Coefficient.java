package io.plansim.internal.cost;

/** The terms of the time model. Each is in seconds per unit of one quantity. */
public enum Coefficient {
  QUERY_START("queryStartSeconds"),
  STEP_START("stepStartSeconds"),
  JOB_START("jobStartSeconds"),
  READ("readBytesPerSecond"),
  SHUFFLE("shuffleBytesPerSecond"),
  BROADCAST("broadcastBytesPerSecond"),
  WRITE("writeBytesPerSecond"),
  PAIR("pairsPerSecond");

  private final String field;

  Coefficient(String field) {
    this.field = field;
  }

  /** Its field in a profile file. */
  public String field() {
    return field;
  }

  /**
   * Whether its unit is a byte or a pair, so that a file gives its inverse, one slot's throughput.
   */
  public boolean isThroughput() {
    return this != QUERY_START && this != STEP_START && this != JOB_START;
  }

  /** How many of its units a step has. */
  double unitsIn(Work work) {
    return switch (this) {
      case QUERY_START -> 0;
      case STEP_START -> work.equals(Work.NONE) ? 0 : 1;
      case JOB_START -> (double) work.jobs();
      case READ -> (double) work.readBytes();
      case SHUFFLE -> (double) work.shuffledBytes();
      case BROADCAST -> (double) work.broadcastBytes();
      case WRITE -> (double) work.writtenBytes();
      case PAIR -> (double) work.pairs();
    };
  }
}

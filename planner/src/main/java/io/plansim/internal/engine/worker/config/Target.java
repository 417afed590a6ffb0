package io.plansim.internal.engine.worker.config;

/** The engine that plans and runs a task. */
public enum Target {
  DUCKDB("DuckDb"),
  DATAFUSION("DataFusion");

  private final String spelling;

  Target(String spelling) {
    this.spelling = spelling;
  }

  @Override
  public String toString() {
    return spelling;
  }
}

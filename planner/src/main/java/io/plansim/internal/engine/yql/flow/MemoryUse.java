package io.plansim.internal.engine.yql.flow;

/** What the script's own work holds in a job, besides the runtimes of its languages. */
public enum MemoryUse {
  TABLES,
  JOIN_BUFFERS,
  COMBINERS,
  SWITCHES,
  UDFS
}

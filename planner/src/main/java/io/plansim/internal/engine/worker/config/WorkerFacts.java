package io.plansim.internal.engine.worker.config;

import static io.plansim.internal.engine.Fact.Role.DETAIL;
import static io.plansim.internal.engine.Fact.Role.ERROR_DETAIL;
import static io.plansim.internal.engine.Fact.Role.STRATEGY;
import static io.plansim.internal.engine.Fact.Shape.LIST;
import static io.plansim.internal.engine.Fact.Shape.LIST_IF_ANY;
import static io.plansim.internal.engine.Fact.Shape.SINGLE;
import static io.plansim.internal.engine.Fact.Shape.SORTED;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.engine.FactList;

/** The worker's facts. Lists run bottom-up, left before right, after any swap of sides. */
public final class WorkerFacts {
  public static final FactList ALL = new FactList();

  public static final Fact JOINS = ALL.declare("joins", LIST, STRATEGY);
  public static final Fact BUILD = ALL.declare("build", LIST, STRATEGY);
  public static final Fact AGGREGATES = ALL.declare("aggregates", LIST, STRATEGY);
  public static final Fact SORT = ALL.declare("sort", SINGLE, STRATEGY);
  public static final Fact LATE_MATERIALIZATION =
      ALL.declare("lateMaterialization", SINGLE, STRATEGY);
  public static final Fact SCAN_PARTITIONS = ALL.declare("scanPartitions", LIST_IF_ANY, DETAIL);
  public static final Fact SPILLS = ALL.declare("spills", SINGLE, STRATEGY);
  public static final Fact NEAR_MEMORY_LIMIT = ALL.declare("nearMemoryLimit", SINGLE, DETAIL);
  static final Fact INVALID = ALL.declare("invalid", SORTED, ERROR_DETAIL);
  static final Fact BATCH_ROWS = ALL.declare("batchRows", SINGLE, DETAIL);
  static final Fact WRITE_BATCH_ROWS = ALL.declare("writeBatchRows", SINGLE, DETAIL);
  static final Fact WRITE_PARALLELISM = ALL.declare("writeParallelism", SINGLE, DETAIL);
  static final Fact PARALLELISM = ALL.declare("parallelism", SINGLE, DETAIL);

  private WorkerFacts() {}
}

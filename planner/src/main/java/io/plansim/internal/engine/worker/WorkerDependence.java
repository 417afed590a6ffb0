package io.plansim.internal.engine.worker;

import static io.plansim.internal.engine.worker.config.WorkerFacts.AGGREGATES;
import static io.plansim.internal.engine.worker.config.WorkerFacts.BUILD;
import static io.plansim.internal.engine.worker.config.WorkerFacts.JOINS;
import static io.plansim.internal.engine.worker.config.WorkerFacts.LATE_MATERIALIZATION;
import static io.plansim.internal.engine.worker.config.WorkerFacts.NEAR_MEMORY_LIMIT;
import static io.plansim.internal.engine.worker.config.WorkerFacts.SCAN_PARTITIONS;
import static io.plansim.internal.engine.worker.config.WorkerFacts.SORT;
import static io.plansim.internal.engine.worker.config.WorkerFacts.SPILLS;
import static io.plansim.internal.settings.Affects.JOIN;
import static io.plansim.internal.settings.Affects.SPLIT;

import io.plansim.internal.engine.Dependence;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.settings.Affects;
import java.util.List;

/**
 * Both of the worker's engines plan from statistics before they run, so only memory follows from
 * every other choice.
 */
final class WorkerDependence {
  static final Dependence ALL =
      new Dependence()
          .decision("join order", JOIN)
          .decision("join", JOIN, "join order")
          .decision("build side", JOIN, "join order", "join")
          .decision("aggregate", Affects.AGGREGATE)
          .decision("sort", Affects.SORT)
          .decision("materialization", Affects.SORT)
          .decision("partitions", SPLIT)
          .fact(JOINS, "join")
          .fact(BUILD, "build side")
          .fact(AGGREGATES, "aggregate")
          .fact(SORT, "sort")
          .fact(LATE_MATERIALIZATION, "materialization")
          .fact(SCAN_PARTITIONS, "partitions")
          .facts(List.of(SPILLS, NEAR_MEMORY_LIMIT, Fact.ERROR), "memory");

  private WorkerDependence() {}
}

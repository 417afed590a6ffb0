package io.plansim.internal.engine.tajo;

import static io.plansim.internal.engine.tajo.settings.TajoFacts.AGGREGATES;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.BROADCAST;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.JOINS;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.JOIN_ALGORITHMS;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.JOIN_ORDER;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.LEAF_AGGREGATES;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.LEAF_JOINS;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.LEAF_PARTITIONS;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.LEAF_TASKS;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.PARTITIONS;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.SHUFFLES;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.SPILLS;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.STAGES;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.TASKS;
import static io.plansim.internal.settings.Affects.DISTRIBUTION;
import static io.plansim.internal.settings.Affects.JOIN;
import static io.plansim.internal.settings.Affects.LIMIT;

import io.plansim.internal.engine.Dependence;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.settings.Affects;
import java.util.List;

/**
 * Tajo fixes its stages before it runs, and sizes each later one from what the earlier ones wrote.
 */
final class TajoDependence {
  static final Dependence ALL =
      new Dependence()
          .decision("execution", DISTRIBUTION)
          .decision("distinct aggregation", Affects.AGGREGATE)
          .decision("join order", JOIN)
          .decision("join", JOIN, "join order", "pruned to")
          .decision("cross join check", JOIN, "join order", "join")
          .decision("partitioned write", LIMIT)
          .fact(JOIN_ORDER, "join order")
          .facts(List.of(JOINS, BROADCAST), "join")
          .facts(List.of(STAGES, SHUFFLES), "execution", "distinct aggregation", "join")
          .facts(List.of(JOIN_ALGORITHMS, LEAF_JOINS), "join", "join algorithm")
          .facts(List.of(AGGREGATES, LEAF_AGGREGATES), "join", "aggregate")
          .facts(List.of(TASKS, LEAF_TASKS), "join", "tasks")
          .facts(List.of(PARTITIONS, LEAF_PARTITIONS), "join", "partitions")
          .fact(SPILLS, "sort")
          .fact(Fact.ERROR, "cross join check", "partitioned write");

  private TajoDependence() {}
}

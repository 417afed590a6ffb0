package io.plansim.internal.engine.tajo;

import static io.plansim.internal.engine.Fact.Role.DETAIL;
import static io.plansim.internal.engine.Fact.Role.STRATEGY;
import static io.plansim.internal.engine.Fact.Shape.LIST_IF_ANY;
import static io.plansim.internal.engine.Fact.Shape.SINGLE;
import static io.plansim.internal.engine.Fact.Shape.SORTED_IF_ANY;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.engine.FactList;

/** The facts of a Tajo plan. {@code docs/engines/tajo.md} defines them. */
final class TajoFacts {
  static final FactList ALL = new FactList();

  static final Fact JOIN_ORDER = ALL.declare("joinOrder", SINGLE, STRATEGY);
  static final Fact JOINS = ALL.declare("joins", LIST_IF_ANY, STRATEGY);
  static final Fact BROADCAST = ALL.declare("broadcast", SORTED_IF_ANY, STRATEGY);
  static final Fact JOIN_ALGORITHMS = ALL.declare("joinAlgorithms", LIST_IF_ANY, STRATEGY);
  static final Fact AGGREGATES = ALL.declare("aggregates", LIST_IF_ANY, STRATEGY);
  static final Fact SPILLS = ALL.declare("spills", SINGLE, STRATEGY);
  static final Fact STAGES = ALL.declare("stages", SINGLE, DETAIL);
  static final Fact SHUFFLES = ALL.declare("shuffles", SORTED_IF_ANY, DETAIL);
  static final Fact TASKS = ALL.declare("tasks", LIST_IF_ANY, DETAIL);
  static final Fact PARTITIONS = ALL.declare("partitions", LIST_IF_ANY, DETAIL);
  static final Fact OUTPUT_FILES = ALL.declare("outputFiles", LIST_IF_ANY, DETAIL);
  static final Fact LEAF_TASKS = ALL.declare("leafTasks", LIST_IF_ANY, DETAIL);
  static final Fact LEAF_PARTITIONS = ALL.declare("leafPartitions", LIST_IF_ANY, DETAIL);
  static final Fact LEAF_JOINS = ALL.declare("leafJoins", LIST_IF_ANY, DETAIL);
  static final Fact LEAF_AGGREGATES = ALL.declare("leafAggregates", LIST_IF_ANY, DETAIL);

  private TajoFacts() {}
}

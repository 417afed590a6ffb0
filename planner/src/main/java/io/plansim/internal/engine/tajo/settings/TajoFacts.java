package io.plansim.internal.engine.tajo.settings;

import static io.plansim.internal.engine.Fact.Role.DETAIL;
import static io.plansim.internal.engine.Fact.Role.STRATEGY;
import static io.plansim.internal.engine.Fact.Shape.LIST_IF_ANY;
import static io.plansim.internal.engine.Fact.Shape.SINGLE;
import static io.plansim.internal.engine.Fact.Shape.SORTED_IF_ANY;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.engine.FactList;

/** The facts of a Tajo plan. {@code docs/engines/tajo.md} defines them. */
public final class TajoFacts {
  public static final FactList ALL = new FactList();

  public static final Fact JOIN_ORDER = ALL.declare("joinOrder", SINGLE, STRATEGY);
  public static final Fact JOINS = ALL.declare("joins", LIST_IF_ANY, STRATEGY);
  public static final Fact BROADCAST = ALL.declare("broadcast", SORTED_IF_ANY, STRATEGY);
  public static final Fact JOIN_ALGORITHMS = ALL.declare("joinAlgorithms", LIST_IF_ANY, STRATEGY);
  public static final Fact AGGREGATES = ALL.declare("aggregates", LIST_IF_ANY, STRATEGY);
  public static final Fact SPILLS = ALL.declare("spills", SINGLE, STRATEGY);
  public static final Fact STAGES = ALL.declare("stages", SINGLE, DETAIL);
  public static final Fact SHUFFLES = ALL.declare("shuffles", SORTED_IF_ANY, DETAIL);
  public static final Fact TASKS = ALL.declare("tasks", LIST_IF_ANY, DETAIL);
  public static final Fact PARTITIONS = ALL.declare("partitions", LIST_IF_ANY, DETAIL);
  public static final Fact OUTPUT_FILES = ALL.declare("outputFiles", LIST_IF_ANY, DETAIL);
  public static final Fact LEAF_TASKS = ALL.declare("leafTasks", LIST_IF_ANY, DETAIL);
  public static final Fact LEAF_PARTITIONS = ALL.declare("leafPartitions", LIST_IF_ANY, DETAIL);
  public static final Fact LEAF_JOINS = ALL.declare("leafJoins", LIST_IF_ANY, DETAIL);
  public static final Fact LEAF_AGGREGATES = ALL.declare("leafAggregates", LIST_IF_ANY, DETAIL);

  private TajoFacts() {}
}

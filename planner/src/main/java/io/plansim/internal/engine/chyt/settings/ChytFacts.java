package io.plansim.internal.engine.chyt.settings;

import static io.plansim.internal.engine.Fact.Role.DETAIL;
import static io.plansim.internal.engine.Fact.Role.STRATEGY;
import static io.plansim.internal.engine.Fact.Shape.LIST;
import static io.plansim.internal.engine.Fact.Shape.LIST_IF_ANY;
import static io.plansim.internal.engine.Fact.Shape.SINGLE;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.engine.FactList;

/** Most facts are about the outermost SELECT whose leftmost source is a YT table. */
public final class ChytFacts {
  public static final FactList ALL = new FactList();

  public static final Fact JOINS = ALL.declare("joins", LIST, STRATEGY);
  public static final Fact STAGE = ALL.declare("stage", SINGLE, STRATEGY);
  public static final Fact KEY_PREFIX = ALL.declare("keyPrefix", SINGLE, STRATEGY);
  public static final Fact RIGHT_FILTERED = ALL.declare("rightFiltered", SINGLE, STRATEGY);
  public static final Fact SECONDARY_QUERIES = ALL.declare("secondaryQueries", SINGLE, DETAIL);
  public static final Fact INPUT_STREAMS = ALL.declare("inputStreams", SINGLE, DETAIL);
  public static final Fact TOTAL_SECONDARY_QUERIES =
      ALL.declare("totalSecondaryQueries", SINGLE, DETAIL);
  public static final Fact DISTRIBUTED_INSERT = ALL.declare("distributedInsert", SINGLE, STRATEGY);
  public static final Fact COLUMNS = ALL.declare("columns", LIST_IF_ANY, DETAIL);

  private ChytFacts() {}
}

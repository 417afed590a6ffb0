package io.plansim.internal.engine.clickhouse.settings;

import static io.plansim.internal.engine.Fact.Role.DETAIL;
import static io.plansim.internal.engine.Fact.Role.STRATEGY;
import static io.plansim.internal.engine.Fact.Shape.LIST;
import static io.plansim.internal.engine.Fact.Shape.LIST_IF_ANY;
import static io.plansim.internal.engine.Fact.Shape.SINGLE;
import static io.plansim.internal.engine.Fact.Shape.SORTED;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.engine.FactList;

/** What a ClickHouse plan reports; {@code docs/engines/clickhouse.md} defines each. */
public final class ClickHouseFacts {
  public static final FactList ALL = new FactList();

  public static final Fact JOINS = ALL.declare("joins", LIST, STRATEGY);
  public static final Fact BUILD = ALL.declare("build", LIST, STRATEGY);
  public static final Fact AGGREGATE = ALL.declare("aggregate", SINGLE, STRATEGY);
  public static final Fact TWO_LEVEL = ALL.declare("twoLevel", SINGLE, STRATEGY);
  public static final Fact KEY_CACHE = ALL.declare("keyCache", SINGLE, STRATEGY);
  public static final Fact SORT = ALL.declare("sort", SINGLE, STRATEGY);
  public static final Fact SPILLS = ALL.declare("spills", SORTED, STRATEGY);
  public static final Fact FINAL = ALL.declare("final", SINGLE, STRATEGY);
  public static final Fact PROJECTION = ALL.declare("projection", SINGLE, STRATEGY);
  public static final Fact GRANULES = ALL.declare("granules", SINGLE, DETAIL);
  public static final Fact STREAMS = ALL.declare("streams", SINGLE, DETAIL);
  public static final Fact RESIZE = ALL.declare("resize", LIST_IF_ANY, DETAIL);
  public static final Fact PARSE_CHUNKS = ALL.declare("parseChunks", SINGLE, DETAIL);
  public static final Fact COMPRESSED_BLOCKS = ALL.declare("compressedBlocks", LIST_IF_ANY, DETAIL);
  public static final Fact REJECT_PROBABILITY = ALL.declare("rejectProbability", SINGLE, DETAIL);

  private ClickHouseFacts() {}
}

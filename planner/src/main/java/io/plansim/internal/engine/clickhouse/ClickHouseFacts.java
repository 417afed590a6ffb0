package io.plansim.internal.engine.clickhouse;

import static io.plansim.internal.engine.Fact.Role.DETAIL;
import static io.plansim.internal.engine.Fact.Role.STRATEGY;
import static io.plansim.internal.engine.Fact.Shape.LIST;
import static io.plansim.internal.engine.Fact.Shape.LIST_IF_ANY;
import static io.plansim.internal.engine.Fact.Shape.SINGLE;
import static io.plansim.internal.engine.Fact.Shape.SORTED;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.engine.FactList;

/** What a ClickHouse plan reports; {@code docs/engines/clickhouse.md} defines each. */
final class ClickHouseFacts {
  static final FactList ALL = new FactList();

  static final Fact JOINS = ALL.declare("joins", LIST, STRATEGY);
  static final Fact BUILD = ALL.declare("build", LIST, STRATEGY);
  static final Fact AGGREGATE = ALL.declare("aggregate", SINGLE, STRATEGY);
  static final Fact TWO_LEVEL = ALL.declare("twoLevel", SINGLE, STRATEGY);
  static final Fact KEY_CACHE = ALL.declare("keyCache", SINGLE, STRATEGY);
  static final Fact SORT = ALL.declare("sort", SINGLE, STRATEGY);
  static final Fact SPILLS = ALL.declare("spills", SORTED, STRATEGY);
  static final Fact FINAL = ALL.declare("final", SINGLE, STRATEGY);
  static final Fact PROJECTION = ALL.declare("projection", SINGLE, STRATEGY);
  static final Fact GRANULES = ALL.declare("granules", SINGLE, DETAIL);
  static final Fact STREAMS = ALL.declare("streams", SINGLE, DETAIL);
  static final Fact RESIZE = ALL.declare("resize", LIST_IF_ANY, DETAIL);
  static final Fact PARSE_CHUNKS = ALL.declare("parseChunks", SINGLE, DETAIL);
  static final Fact COMPRESSED_BLOCKS = ALL.declare("compressedBlocks", LIST_IF_ANY, DETAIL);
  static final Fact REJECT_PROBABILITY = ALL.declare("rejectProbability", SINGLE, DETAIL);

  private ClickHouseFacts() {}
}

package io.plansim.internal.engine.clickhouse;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.AGGREGATE;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.BUILD;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.COMPRESSED_BLOCKS;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.GRANULES;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.JOINS;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.KEY_CACHE;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.PARSE_CHUNKS;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.PROJECTION;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.REJECT_PROBABILITY;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.RESIZE;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.SORT;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.SPILLS;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.STREAMS;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.TWO_LEVEL;
import static io.plansim.internal.settings.Affects.JOIN;
import static io.plansim.internal.settings.Affects.SCAN;
import static io.plansim.internal.settings.Affects.SPLIT;

import io.plansim.internal.engine.Dependence;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.settings.Affects;

/** What a ClickHouse decision can take from those before it. */
final class ClickHouseDependence {
  static final Dependence ALL =
      new Dependence()
          .decision("projection", SCAN)
          .decision("part metadata", SCAN)
          .decision("granules", SCAN, "projection", "part metadata")
          .decision("streams", SPLIT, "projection", "granules")
          .decision("join order", JOIN)
          .decision("join side", JOIN, "join order")
          .decision("join", JOIN, "join order", "join side")
          .decision("aggregate", Affects.AGGREGATE, "part metadata")
          .decision("sort", Affects.SORT)
          .decision("hash table", Affects.AGGREGATE, "aggregate", "streams", "join")
          .decision("key cache", Affects.AGGREGATE, "aggregate")
          .decision(
              "memory", Affects.MEMORY, "join side", "join", "aggregate", "hash table", "sort")
          .decision("buckets", Affects.MEMORY, "join side", "join", "memory")
          .decision(
              "query memory", Affects.MEMORY, "join side", "join", "aggregate", "sort", "memory")
          .fact(JOINS, "join")
          .fact(BUILD, "join side")
          .fact(AGGREGATE, "aggregate")
          .fact(SORT, "sort")
          .fact(PROJECTION, "projection")
          .fact(GRANULES, "granules")
          .fact(STREAMS, "streams", "granules")
          .fact(TWO_LEVEL, "hash table")
          .fact(KEY_CACHE, "key cache")
          .fact(RESIZE, "Resize nodes")
          .fact(PARSE_CHUNKS, "parsing")
          .fact(COMPRESSED_BLOCKS, "compressed blocks")
          .fact(REJECT_PROBABILITY, "admission")
          .fact(SPILLS, "memory")
          .fact(Fact.ERROR, "memory", "buckets", "query memory", "admission");

  private ClickHouseDependence() {}
}

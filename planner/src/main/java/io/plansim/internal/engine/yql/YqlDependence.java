package io.plansim.internal.engine.yql;

import static io.plansim.internal.engine.yql.flow.YqlFacts.AGGREGATES;
import static io.plansim.internal.engine.yql.flow.YqlFacts.JOINS;
import static io.plansim.internal.engine.yql.flow.YqlFacts.JOIN_ORDER;
import static io.plansim.internal.engine.yql.flow.YqlFacts.MAP_JOIN_MEMORY;
import static io.plansim.internal.engine.yql.flow.YqlFacts.MAP_JOIN_SHARDS;
import static io.plansim.internal.engine.yql.flow.YqlFacts.MERGE_PRIMARY;
import static io.plansim.internal.engine.yql.flow.YqlFacts.OPERATIONS;
import static io.plansim.internal.engine.yql.flow.YqlFacts.OPERATION_INPUTS;
import static io.plansim.internal.engine.yql.flow.YqlFacts.SIDES_TO_SORT;
import static io.plansim.internal.engine.yql.flow.YqlFacts.SMALL_SIDES;
import static io.plansim.internal.engine.yql.flow.YqlFacts.SORTS;
import static io.plansim.internal.engine.yql.flow.YqlFacts.UNFUSED;
import static io.plansim.internal.engine.yql.flow.YqlFacts.WINDOWS;
import static io.plansim.internal.settings.Affects.FUSION;
import static io.plansim.internal.settings.Affects.JOIN;

import io.plansim.internal.engine.Dependence;
import io.plansim.internal.settings.Affects;
import java.util.List;

/**
 * YQL plans each step from what the steps before it wrote, so a decision follows every earlier
 * strategy. Only counts and limits stand apart.
 */
final class YqlDependence {
  static final Dependence ALL =
      new Dependence()
          .decision("join order", JOIN, "join order")
          .decision("join", JOIN, "join order", "join", "sort", "aggregate", "window", "reduce")
          .decision("aggregate", Affects.AGGREGATE, "join", "sort")
          .decision("window", Affects.AGGREGATE, "join", "sort")
          .decision("reduce", Affects.AGGREGATE, "join", "sort")
          .decision("sort", Affects.SORT, "join", "sort")
          .decision("fusion", FUSION, "join", "sort", "aggregate", "window", "reduce")
          .decision("maps", FUSION, "join", "sort", "aggregate", "window", "reduce")
          .decision("buffer", Affects.MEMORY, "join", "aggregate", "fusion")
          .decision("key weight", Affects.LIMIT, "join", "aggregate", "window", "reduce")
          .decision("limit", Affects.LIMIT, "join", "sort")
          .decision("delivery", Affects.STORAGE, "join")
          .decision("chunks", Affects.STORAGE, "join")
          .facts(
              List.of(
                  JOINS,
                  SMALL_SIDES,
                  MAP_JOIN_SHARDS,
                  MAP_JOIN_MEMORY,
                  SIDES_TO_SORT,
                  MERGE_PRIMARY),
              "join")
          .fact(JOIN_ORDER, "join order")
          .fact(AGGREGATES, "aggregate")
          .fact(WINDOWS, "window")
          .fact(SORTS, "sort")
          .facts(
              List.of(OPERATIONS, OPERATION_INPUTS),
              "join",
              "aggregate",
              "window",
              "reduce",
              "sort",
              "fusion",
              "maps",
              "limit",
              "delivery",
              "chunks")
          .fact(UNFUSED, "join", "aggregate", "window", "reduce", "sort", "fusion");

  private YqlDependence() {}
}

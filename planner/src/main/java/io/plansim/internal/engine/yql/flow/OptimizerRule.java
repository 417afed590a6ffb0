package io.plansim.internal.engine.yql.flow;

import java.util.Arrays;
import java.util.Optional;

/**
 * The engine's rules that {@code yt.DisableOptimizers} can turn off here, by its names for them.
 */
public enum OptimizerRule {
  COUNT_AGGREGATE("LogicalOptimizer-CountAggregate"),
  FLAT_MAP_OVER_EXTEND("LogicalOptimizer-FlatMapOverExtend"),
  SELF_INNER_JOIN("LogicalOptimizer-SelfInnerJoinWithSameKeys"),
  EXTRACT_KEY_RANGE("PhysicalOptimizer-ExtractKeyRange"),
  NON_OPTIMAL_TABLE_CONTENT("PhysicalOptimizer-NonOptimalTableContent"),
  FUSE_INNER_MAP("PhysicalOptimizer-FuseInnerMap"),
  FUSE_OUTER_MAP("PhysicalOptimizer-FuseOuterMap"),
  FUSE_MAP_TO_MAP_REDUCE("PhysicalOptimizer-FuseMapToMapReduce"),
  FUSE_REDUCE("PhysicalOptimizer-FuseReduce"),
  FUSE_REDUCE_WITH_TRIVIAL_MAP("PhysicalOptimizer-FuseReduceWithTrivialMap"),
  BYPASS_MERGE("PhysicalOptimizer-BypassMerge"),
  BYPASS_MERGE_BEFORE_PUBLISH("PhysicalOptimizer-BypassMergeBeforePublish"),
  TOP_SORT("PhysicalOptimizer-TopSort"),
  SPLIT_LARGE_MAP_INPUTS("SplitLargeMapInputs"),
  FUSE_MULTI_OUTS("FuseMultiOutsWithOuterMaps"),
  HORIZONTAL_JOIN("HorizontalJoin"),
  MULTI_HORIZONTAL_JOIN("MultiHorizontalJoin"),
  OUT_HORIZONTAL_JOIN("OutHorizontalJoin");

  private final String engineName;

  OptimizerRule(String engineName) {
    this.engineName = engineName;
  }

  /** The engine matches names exactly. */
  public static Optional<OptimizerRule> named(String name) {
    return Arrays.stream(values()).filter(rule -> rule.engineName.equals(name)).findFirst();
  }
}

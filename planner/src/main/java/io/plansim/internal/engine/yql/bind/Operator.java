package io.plansim.internal.engine.yql.bind;

import io.plansim.internal.engine.yql.logical.JoinTree;
import io.plansim.internal.engine.yql.logical.Sampling;
import io.plansim.internal.engine.yql.logical.TablePath;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.input.Position;
import java.util.List;
import java.util.OptionalLong;
import org.apache.calcite.rex.RexNode;

/**
 * What a {@link YqlRel} does. These are the operators in which YQL departs from Calcite's: joins of
 * ten kinds with many inputs, unions by name, keys that are expressions, and so on. Numbers are
 * positions among the input's fields.
 */
public sealed interface Operator {
  /** The tables' columns by name, then the system columns. */
  record Scan(List<TablePath> tables) implements Operator {}

  /** Reads the table that an INSERT has made of the input. */
  record ReadBack() implements Operator {}

  record Rows(OptionalLong count, List<RexNode> values) implements Operator {}

  /** Left-deep; its fields are those of all its inputs, even those that a SEMI join drops. */
  record Join(List<Side> sides, List<Link> links) implements Operator {}

  record Side(String alias, boolean any) {}

  /** How one more input joins all those before it. */
  record Link(
      Position position,
      JoinKind kind,
      List<JoinTree.Key> keys,
      JoinTree.Hints hints,
      JoinTree.Cause cause) {}

  /** Its fields are the keys, then the calls. */
  record Aggregate(List<Integer> keys, List<Call> calls, boolean compact) implements Operator {}

  record Call(String function, List<RexNode> args, boolean distinct, boolean mergeable) {}

  /** Its fields are the input's, then the calls. */
  record Window(
      List<RexNode> partitionBy, List<Order> orderBy, List<WindowCall> calls, boolean compact)
      implements Operator {}

  record WindowCall(String function, List<RexNode> args, boolean wholePartition) {}

  record Order(RexNode value, boolean descending) {}

  record Sort(List<Order> keys, boolean assumed) implements Operator {}

  record Take(OptionalLong count, long offset, List<RexNode> unknown) implements Operator {}

  record Sample(Sampling sampling) implements Operator {}

  /** For each input, where it has each field, or {@link Node.Union#ABSENT}. */
  record Union(List<List<Integer>> positions) implements Operator {}

  /** Its fields are the input's, then an item of each container. */
  record Flatten(List<RexNode> containers, boolean multiplies) implements Operator {}

  record Transform(RexNode call, boolean multiplies) implements Operator {}

  record Reduce(List<Integer> keys, List<Order> presort, RexNode call) implements Operator {}
}

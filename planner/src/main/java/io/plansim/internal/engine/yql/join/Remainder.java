package io.plansim.internal.engine.yql.join;

import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.PlanningRun;
import io.plansim.internal.engine.yql.logical.JoinTree;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is left to decide of a tree or of a part of it: joins over inputs and decided joins. */
record Remainder(Link top, List<Link> links, List<Leaf> leaves) {
  /** An input or a decided join, with the join that reads it. */
  record Leaf(Link reader, Operand operand, JoinTree part, Flow flow) {}

  /** All inputs must be planned, and {@code top} not yet. */
  static Remainder of(PlanningRun run, SizedTree tree, Shape shape, Link top) {
    Remainder rest = new Remainder(top, new ArrayList<>(), new ArrayList<>());
    rest.collect(run, tree, shape, top);
    return rest;
  }

  private void collect(PlanningRun run, SizedTree tree, Shape shape, Link link) {
    for (Operand side : List.of(link.left(), link.right())) {
      if (tree.isPlanned(run, side.slot())) {
        JoinTree part =
            side.slot() == link.left().slot() ? link.pair().left() : link.pair().right();
        leaves.add(new Leaf(link, side, part, tree.flow(run, side.slot())));
      } else {
        collect(run, tree, shape, shape.linkAt(side.slot()));
      }
    }
    links.add(link);
  }

  boolean isReady(int round) {
    return leaves.stream().allMatch(leaf -> leaf.flow().readyAt() <= round);
  }

  /** The largest parts whose leaves are all ready. */
  List<Remainder> readyParts(PlanningRun run, SizedTree tree, Shape shape, int round) {
    if (isReady(round)) {
      return List.of(this);
    }
    return Stream.of(top.left(), top.right())
        .filter(side -> !tree.isPlanned(run, side.slot()))
        .map(side -> of(run, tree, shape, shape.linkAt(side.slot())))
        .flatMap(part -> part.readyParts(run, tree, shape, round).stream())
        .toList();
  }

  /** The first round after this one in which another leaf is ready. */
  int nextRound(int round) {
    return leaves.stream()
        .mapToInt(leaf -> leaf.flow().readyAt())
        .filter(ready -> ready > round)
        .min()
        .orElseThrow();
  }

  static String names(List<Leaf> some) {
    return some.stream().map(leaf -> leaf.operand().name()).collect(Collectors.joining(", "));
  }
}

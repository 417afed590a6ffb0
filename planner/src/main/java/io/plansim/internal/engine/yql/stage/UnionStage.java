package io.plansim.internal.engine.yql.stage;

import io.plansim.internal.engine.yql.flow.Fields;
import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.Run;
import io.plansim.internal.engine.yql.flow.Sized;
import io.plansim.internal.engine.yql.flow.Sizing;
import io.plansim.internal.engine.yql.flow.Stage;
import io.plansim.internal.engine.yql.logical.Node;
import io.plansim.internal.estimate.Estimate;
import java.util.List;

/** UNION ALL, which is no operation: its reader takes the parts as the tables of one input. */
record UnionStage(Node.Union node, List<Stage> inputs) implements Stage {
  @Override
  public Sized at(Sizing sizing) {
    List<Sized> parts = inputs.stream().map(input -> input.at(sizing)).toList();
    List<int[]> sourceIds =
        node.sourceIds().stream()
            .map(ids -> ids.stream().mapToInt(Integer::intValue).toArray())
            .toList();
    Estimate all =
        sizing
            .estimator()
            .union(
                parts.stream().map(Sized::estimate).toList(),
                sourceIds,
                Fields.ids(node.columns()));
    return new Sized(
        sizing.settle(all, node.label()),
        parts.stream().allMatch(Sized::empty),
        run -> plan(run, parts));
  }

  private static Flow plan(Run run, List<Sized> parts) {
    Flow union = run.union();
    for (int index = 0; index < parts.size(); index++) {
      union.append(parts.get(index).plan(run));
    }
    return union;
  }
}

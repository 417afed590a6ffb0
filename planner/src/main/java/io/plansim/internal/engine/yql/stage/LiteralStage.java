package io.plansim.internal.engine.yql.stage;

import io.plansim.internal.engine.yql.flow.Code;
import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.Names;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.OperationType;
import io.plansim.internal.engine.yql.flow.Run;
import io.plansim.internal.engine.yql.flow.Sized;
import io.plansim.internal.engine.yql.flow.Sizing;
import io.plansim.internal.engine.yql.flow.Stage;
import io.plansim.internal.engine.yql.flow.Volume;
import io.plansim.internal.engine.yql.logical.Node;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.estimate.Estimator;
import io.plansim.internal.estimate.Output;
import java.util.List;

/**
 * A part of a script that reads no table. The engine computes all of it at once, with no job.
 *
 * @param sizes the same part as a stage, of which only the estimate is used
 */
record LiteralStage(Node node, Stage sizes, Code code) implements Stage {
  /** Taken for a list whose length is not known. */
  private static final long GUESSED_ROWS = 100;

  static Stage sizeOf(Node.Rows rows) {
    List<Output> columns = Estimates.opaque(rows.columns());
    return sizing -> {
      Estimator estimator = sizing.estimator();
      Estimate listed = estimator.values(rows.count().orElse(GUESSED_ROWS), columns);
      Volume volume =
          sizing.settle(
              rows.count().isPresent() ? listed : estimator.multiply(listed, 1), rows.label());
      return new Sized(
          volume, volume.rows() == 0, run -> run.operation(OperationType.FILL).writes(volume));
    };
  }

  @Override
  public Sized at(Sizing sizing) {
    Sized sized = sizes.at(sizing);
    return new Sized(sized.volume(), sized.empty(), run -> plan(run, sized.volume()));
  }

  private Flow plan(Run run, Volume volume) {
    run.planSubqueries(code);
    Operation fill = run.operation(OperationType.FILL);
    run.deliverSubqueries(code, fill);
    if (run.why().explaining()) {
      String name = Names.of(node);
      fill.story()
          .does(
              "compute " + (name.isEmpty() ? "literal rows" : name),
              node.label().position(),
              run.why());
    }
    return fill.writes(volume);
  }
}

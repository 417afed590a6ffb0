package io.plansim.internal.engine.yql.operations;

import io.plansim.internal.engine.yql.flow.Code;
import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.Load;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.OperationType;
import io.plansim.internal.engine.yql.flow.Run;
import io.plansim.internal.engine.yql.flow.Shares;
import io.plansim.internal.engine.yql.flow.StoredTables;
import io.plansim.internal.engine.yql.flow.Volume;
import io.plansim.internal.engine.yql.logical.Sampling;

/**
 * Finds the operation for row-by-row work: the one before it, or a new Map. The caller then says
 * what that operation writes. After fusion its output is the very flow that was passed in.
 */
public final class Mapping {
  private Mapping() {}

  public static Operation map(Run run, Flow input, Code code) {
    run.planSubqueries(code);
    Operation operation = map(run, input, run.load(code));
    run.deliverSubqueries(code, operation);
    return operation;
  }

  public static Operation map(Run run, Flow input, Load load) {
    Operation operation = Fusion.openProducer(input);
    if (operation == null || !Fusion.allows(operation, load, run.why())) {
      operation = run.operation(OperationType.MAP).reading(input);
    }
    operation.lastJob().add(load);
    operation.split().forget();
    return operation;
  }

  /** For work that logical optimization has made one function with the work before it. */
  public static Operation extend(Run run, Flow input, Code code) {
    Operation operation = Fusion.openProducer(input);
    if (operation == null) {
      return map(run, input, code);
    }
    run.planSubqueries(code);
    operation.lastJob().add(run.load(code));
    operation.split().forget();
    run.deliverSubqueries(code, operation);
    return operation;
  }

  /** Whether the flow's operation can still be given a limit. */
  public static boolean isOpen(Flow flow) {
    return Fusion.openProducer(flow) != null;
  }

  /** Copies the sample of some tables, for an operation that cannot take one itself. */
  public static Flow takeSample(Run run, Flow input) {
    StoredTables tables = input.tables();
    double kept = tables == null ? 1 : tables.read().sampling().map(Sampling::fraction).orElse(1.0);
    return rewrite(
        run,
        input,
        Shares.of(input.rows(), kept),
        Shares.of(input.bytes(), kept),
        "take the sample");
  }

  /** Writes a flow to a static table of its own, in the same order. */
  public static Flow rewrite(Run run, Flow input, Volume volume, String action) {
    return rewrite(run, input, volume.rows(), volume.bytes(), action);
  }

  private static Flow rewrite(Run run, Flow input, long rows, long bytes, String action) {
    Operation merge = run.operation(OperationType.MERGE).reading(input);
    if (run.why().explaining()) {
      merge.story().does(action, null, run.why());
    }
    return merge.writesInOrderOf(input, rows, bytes);
  }
}

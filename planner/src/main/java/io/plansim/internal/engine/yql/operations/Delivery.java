package io.plansim.internal.engine.yql.operations;

import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.Names;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.OperationType;
import io.plansim.internal.engine.yql.flow.Run;
import io.plansim.internal.engine.yql.flow.StoredTables;
import io.plansim.internal.engine.yql.flow.Volume;
import io.plansim.internal.engine.yql.logical.Statement;
import io.plansim.internal.input.Position;

/** Takes the rows of a statement to the user, or to the table that they are inserted into. */
public final class Delivery {
  private Delivery() {}

  public static void deliver(Run run, Statement statement, Flow rows, Volume volume) {
    if (statement instanceof Statement.Insert insert) {
      Operation publish =
          Publishing.publish(run, insert, written(run, rows, volume, insert.position()));
      Execution.execute(run, publish);
      run.delivered(publish.output());
    } else if (!rows.isStored()) {
      Execution.produce(run, rows);
      run.delivered(rows);
    } else if (rows.isKeyRanged() || rows.isSampled()) {
      deliver(
          run,
          statement,
          copy(run, OperationType.MERGE, rows, volume, statement.position()),
          volume);
    } else {
      Execution.produce(run, copy(run, OperationType.READ, rows, volume, statement.position()));
    }
  }

  /** Only the output of an operation can be published. */
  private static Flow written(Run run, Flow rows, Volume volume, Position position) {
    boolean hasStoredPart = false;
    for (int index = 0; index < rows.partCount(); index++) {
      hasStoredPart |= rows.part(index).isStored();
    }
    if (!hasStoredPart) {
      return rows;
    }
    return copy(
        run,
        rows.isWholeTable() ? OperationType.COPY : OperationType.MERGE,
        rows,
        volume,
        position);
  }

  private static Flow copy(
      Run run, OperationType type, Flow rows, Volume volume, Position position) {
    Operation operation = run.operation(type).reading(rows);
    if (run.why().explaining()) {
      StoredTables tables = rows.tables();
      operation
          .story()
          .does(tables == null ? "the union" : Names.of(tables.read()), position, run.why());
    }
    return rows.tableCount() == 1
        ? operation.writesInOrderOf(rows, volume.rows(), volume.bytes())
        : operation.writes(volume);
  }
}

package io.plansim.internal.engine.yql.jobs;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.yql.flow.KeyedRows;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.PlanningRun;
import io.plansim.internal.engine.yql.flow.Volume;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.DecisionKind;

/** The "monster key": YT fails an operation in which the rows of one key are too much for a job. */
public final class HeavyKeys {
  private static final DecisionKind KEY_WEIGHT = DecisionKind.quantity("key weight");

  private HeavyKeys() {}

  public static void check(Operation operation, PlanningRun run) {
    long raised = run.rawSpec().maxDataWeightPerJob();
    long limit = raised > 0 ? raised : Controller.MOST_WEIGHT_PER_JOB;
    check(operation.lastJob().leftInput(), limit, operation, run.why());
    check(operation.lastJob().rightInput(), limit, operation, run.why());
  }

  private static void check(KeyedRows input, long limit, Operation operation, Reasons why) {
    Volume rows = input.volume();
    if (rows == null) {
      return;
    }
    double weight = (double) rows.bytes() + (double) rows.rows();
    double share = weight > (double) limit ? input.heaviestShare() : 0;
    if (!why.traced(weight * share > (double) limit)) {
      return;
    }
    if (!why.explaining()) {
      why.reject("monster-key", "", null);
      return;
    }
    why.deciding(KEY_WEIGHT, operation.story().subject(), operation.story().position());
    why.estimated("the weight of the heaviest key");
    String cause =
        input.hasKey() ? "its heaviest key holds " : "it has no key, so one job gets all of ";
    String cure =
        input.hasKey()
            ? "filter that key out and treat it apart, or add columns to the key"
            : "give it a key, or make its input smaller";
    String message =
        "%s will fail: %sabout %s, and YT allows a job %s (max_data_weight_per_job); %s"
            .formatted(
                operation.story().subject(),
                cause,
                Units.bytes(weight * share),
                Units.bytes((double) limit),
                cure);
    why.reject("monster-key", message, operation.story().position());
  }
}

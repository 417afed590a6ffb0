package io.plansim.internal.engine.worker.datafusion;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.worker.config.Budgets;
import io.plansim.internal.engine.worker.operator.TaskState;
import io.plansim.internal.plan.Condition;

/** The test that every parallel plan starts with. */
final class Threads {
  private static final Condition SEVERAL =
      Condition.of("there are several threads", "there is one thread");

  private Threads() {}

  static boolean several(Reasons why, TaskState run) {
    Budgets.restsOnThreads(why);
    return why.check(SEVERAL, run.threads() > 1);
  }
}

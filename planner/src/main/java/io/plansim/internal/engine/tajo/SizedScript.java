package io.plansim.internal.engine.tajo;

import static io.plansim.internal.engine.tajo.settings.TajoFacts.JOIN_ORDER;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.SPILLS;
import static io.plansim.internal.engine.tajo.settings.TajoFacts.STAGES;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.SizedQuery;
import io.plansim.internal.engine.tajo.settings.Errors;
import io.plansim.internal.engine.tajo.stage.StageRun;
import io.plansim.internal.engine.tajo.stage.StageSteps;
import java.util.List;
import java.util.stream.Collectors;

/** A script at one set of sizes. Its statements run one after another. */
final class SizedScript implements SizedQuery {
  private final SizedStatement[] statements;
  private final String joinOrder;

  SizedScript(List<SizedStatement> statements) {
    this.statements = statements.toArray(new SizedStatement[0]);
    this.joinOrder =
        statements.stream()
            .map(statement -> statement.joinOrder)
            .filter(order -> !order.isEmpty())
            .collect(Collectors.joining("; "));
  }

  @Override
  public void decide(Reasons why) {
    StageRun run = why.scratch(StageRun.class, StageRun::new);
    run.steps = why.costing() ? new StageSteps() : null;
    run.spills = false;
    long stages = 0;
    for (SizedStatement statement : statements) {
      stages += statement.decide(run, why);
      if (why.isRejected()) {
        return;
      }
      if (run.steps != null) {
        run.steps.endStatement();
      }
    }
    why.fact(Fact.ERROR, Errors.NONE);
    why.fact(STAGES, stages);
    if (stages > 0) {
      why.fact(SPILLS, run.spills);
    }
    if (!joinOrder.isEmpty()) {
      why.fact(JOIN_ORDER, joinOrder);
    }
  }
}

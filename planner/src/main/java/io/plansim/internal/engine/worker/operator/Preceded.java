package io.plansim.internal.engine.worker.operator;

import io.plansim.internal.engine.Reasons;
import java.util.List;

/** A part of the plan, and a query that is computed once before it. It adds no step of its own. */
public final class Preceded extends Physical {
  private final Physical body;

  public Preceded(Physical definition, Physical body) {
    super(List.of(definition, body), body.flow(), body.position);
    this.body = body;
  }

  @Override
  protected void decide(Reasons why, TaskState run) {
    run.of(this).step = run.of(body).step;
    run.of(this).heldBytes = run.of(body).heldBytes;
  }

  @Override
  protected void addTables(List<String> names, boolean labels) {
    if (labels) {
      body.addTables(names, true);
    } else {
      super.addTables(names, false);
    }
  }
}

package io.plansim.internal.engine.worker.operator;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.Reasons;
import java.util.List;

/** A part of the plan, and a query that is computed once before it. It adds no step of its own. */
public final class Preceded extends Physical {
  private final Physical definition;
  private final Physical body;
  private final Need result;

  public Preceded(Physical definition, Physical body, Need result) {
    super(List.of(definition, body), body.flow(), body.position);
    this.definition = definition;
    this.body = body;
    this.result = result;
  }

  @Override
  protected void decide(Reasons why, TaskState run) {
    run.keep(this, result, definition, body);
    run.of(this).step = run.of(body).step;
    if (why.costing() && run.spilledBy(this, Long.MAX_VALUE, 0) > 0) {
      requireNonNull(run.of(definition).step).spills();
    }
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

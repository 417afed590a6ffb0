package io.plansim.internal.engine;

import io.plansim.internal.input.Position;
import io.plansim.internal.plan.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Thrown while preparing or sizing a query that the engine itself would reject. That is a result,
 * not bad input. While deciding, call {@link Reasons#reject} instead.
 */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Refusal refusal;

  public Rejection(String code, String message, @Nullable Position position) {
    super(code + ": " + message, null, false, false);
    this.refusal = new Refusal(code, message, position);
  }

  public Refusal refusal() {
    return refusal;
  }
}

package io.plansim;

import io.plansim.internal.input.InputException;
import io.plansim.internal.settings.BadValue;
import java.util.function.Supplier;

/**
 * plansim cannot read its input, or does not model it. The message names the place, the cause and
 * the likely cure. A query that the engine would reject is no exception: see {@link
 * Explanation#error}.
 */
public final class PlanSimException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * Creates one.
   *
   * @param message for the user
   * @param cause what went wrong
   */
  public PlanSimException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Runs an action, and turns a complaint about its input into this exception. */
  static <T> T published(Supplier<T> action) {
    try {
      return action.get();
    } catch (InputException | BadValue e) {
      throw of(e);
    }
  }

  static PlanSimException of(RuntimeException complaint) {
    return new PlanSimException(String.valueOf(complaint.getMessage()), complaint);
  }

  static PlanSimException saying(String message) {
    return of(new InputException(message));
  }
}

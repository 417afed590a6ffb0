package io.plansim;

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
}

package io.plansim.internal.input;

import org.jspecify.annotations.Nullable;

/** plansim cannot use its input. The message is complete: place, cause and likely cure. */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Position position;
  private final String problem;

  public InputException(String problem) {
    this(null, problem, null);
  }

  public InputException(String problem, Throwable cause) {
    this(null, problem, cause);
  }

  public InputException(@Nullable Position position, String problem) {
    this(position, problem, null);
  }

  public InputException(@Nullable Position position, String problem, @Nullable Throwable cause) {
    super(problem, cause);
    this.position = position;
    this.problem = problem;
  }

  /** The message for any failure. One that is not the input's fault says so. */
  public static String describe(Exception failure) {
    if (failure instanceof InputException input) {
      return input.getMessage();
    }
    return "plansim failed, through no fault of the input: "
        + failure
        + "\nPLANSIM_OPTS=-Dplansim.debug=true shows where, for a bug report.";
  }

  public @Nullable Position position() {
    return position;
  }

  /** The message without its place. */
  public String problem() {
    return problem;
  }

  @Override
  public String getMessage() {
    return position == null ? problem : position + ": " + problem + "\n" + position.excerpt();
  }
}

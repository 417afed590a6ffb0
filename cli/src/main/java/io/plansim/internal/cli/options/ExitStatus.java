package io.plansim.internal.cli.options;

/** What the process returns. */
public final class ExitStatus {
  public static final int DONE = 0;

  /** A check failed, or the engine would reject the query. */
  public static final int FAILED = 1;

  /** plansim cannot read the input or the flags. */
  public static final int BAD_INPUT = 2;

  private ExitStatus() {}
}

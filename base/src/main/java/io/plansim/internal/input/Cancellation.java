package io.plansim.internal.input;

import java.util.concurrent.CancellationException;

/** Lets a caller stop long work by interrupting its thread. */
public final class Cancellation {
  private Cancellation() {}

  /** The thread stays interrupted, so work that swallows the exception stops at its next check. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }
}

package io.plansim.internal.cli.options;

import io.plansim.internal.text.Page;

/**
 * Shows how far a long task has come. A terminal gets one line that is rewritten and wiped at the
 * end; a log gets a line every few seconds.
 */
public final class StatusLine implements AutoCloseable {
  private static final String WIPE = "\r\033[K";
  private static final long NANOS_BETWEEN_LOG_LINES = 5_000_000_000L;

  private final Terminal terminal;
  private long loggedAt = System.nanoTime();
  private boolean closed;

  public StatusLine(Terminal terminal) {
    this.terminal = terminal;
  }

  public synchronized void show(String text) {
    if (closed) {
      return;
    }
    if (terminal.interactive()) {
      print(WIPE + Page.printable(text));
    } else if (System.nanoTime() - loggedAt >= NANOS_BETWEEN_LOG_LINES) {
      loggedAt = System.nanoTime();
      print(Page.printable(text) + "\n");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (terminal.interactive()) {
      print(WIPE);
    }
  }

  private void print(String text) {
    terminal.err().print(text);
    terminal.err().flush();
  }
}

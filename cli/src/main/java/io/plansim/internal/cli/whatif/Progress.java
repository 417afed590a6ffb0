package io.plansim.internal.cli.whatif;

import io.plansim.internal.cli.Terminal;

/** A count of the scenarios done, on one line of a terminal that is wiped afterwards. */
final class Progress {
  private static final String WIPE = "\r\033[K";

  private final Terminal terminal;
  private final int total;
  private int done;

  Progress(Terminal terminal, int total) {
    this.terminal = terminal;
    this.total = total;
  }

  synchronized void advance() {
    show(++done + " of " + total + " scenarios");
  }

  synchronized void clear() {
    show("");
  }

  private void show(String text) {
    if (terminal.interactive()) {
      terminal.err().print(WIPE + text);
      terminal.err().flush();
    }
  }
}

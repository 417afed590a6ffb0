package io.plansim.internal.cli;

import java.util.Locale;

/** What {@code --format} takes. */
public enum Format {
  TEXT,
  JSON,
  CSV,
  HTML,
  SVG,
  DOT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

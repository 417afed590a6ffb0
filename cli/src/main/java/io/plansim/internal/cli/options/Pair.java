package io.plansim.internal.cli.options;

import io.plansim.internal.input.InputException;

/** The two halves of a flag's {@code NAME=VALUE}. */
public record Pair(String name, String value) {
  /** Splits at the first equals sign. */
  public static Pair of(String flag, String text) {
    int equals = text.indexOf('=');
    if (equals <= 0) {
      throw new InputException(flag + " takes NAME=VALUE, not '" + text + "'");
    }
    return new Pair(text.substring(0, equals).strip(), text.substring(equals + 1).strip());
  }
}

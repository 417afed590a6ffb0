package io.plansim.internal.input;

import org.jspecify.annotations.Nullable;

/**
 * Something that the user should know, though planning goes on.
 *
 * @param code a stable name for the kind, such as {@code unknown-field} or {@code not-modelled}
 */
public record Warning(String code, String message, @Nullable Position position) {
  public Warning(String code, String message) {
    this(code, message, null);
  }

  @Override
  public String toString() {
    return position == null
        ? message
        : position.source().name() + ":" + position.line() + ": " + message;
  }
}

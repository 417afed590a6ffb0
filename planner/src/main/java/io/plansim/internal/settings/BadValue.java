package io.plansim.internal.settings;

/**
 * A text that is no value of a setting. Its engine says what follows: a rejected query, one of
 * several violations, or a warning.
 */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** From a {@link ValueSyntax}, say only what is expected: "expected a whole number". */
  public BadValue(String message) {
    super(message);
  }
}

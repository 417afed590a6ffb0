package io.plansim.internal.engine.tajo.settings;

import io.plansim.internal.engine.Rejection;
import io.plansim.internal.input.Position;

/** The values of the fact {@code error}. */
public final class Errors {
  public static final String NONE = "none";
  public static final String CROSS_JOIN_TOO_LARGE = "cross-join-too-large";
  public static final String CROSS_JOIN_INVALID_INPUTS = "cross-join-invalid-inputs";
  static final String UNSUPPORTED_QUERY = "unsupported-query";
  public static final String INVALID_SETTING = "invalid-setting";

  /** The query is valid, and a defect of Tajo makes it fail. */
  public static final String INTERNAL = "internal-error";

  private Errors() {}

  /** The explanation is "Tajo does not support ...". */
  public static Rejection unsupported(String what, Position position) {
    return new Rejection(UNSUPPORTED_QUERY, "Tajo does not support " + what, position);
  }
}

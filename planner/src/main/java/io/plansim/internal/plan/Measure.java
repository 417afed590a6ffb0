package io.plansim.internal.plan;

import io.plansim.internal.number.Units;

/** What the two sides of a comparison count. */
public enum Measure {
  BYTES,
  COUNT,
  NUMBER;

  /** Rounded for reading. */
  public String format(double value) {
    return switch (this) {
      case BYTES -> Units.bytes(value);
      case COUNT -> Units.count(value);
      case NUMBER -> Units.decimal(value);
    };
  }

  /** With more digits, for two values that would look equal when rounded. */
  public String formatInFull(double value) {
    if (this == NUMBER) {
      return Units.decimal(value, 7);
    }
    return Units.exact((long) value) + (this == BYTES ? " bytes" : "");
  }
}

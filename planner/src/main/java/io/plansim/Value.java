package io.plansim;

import io.plansim.internal.whatif.sweep.Axis;

/**
 * One value of a {@link Variable}.
 *
 * @param text exact, as {@link Point#set(Variable, String)} takes it
 * @param value a {@code Long} in the variable's unit, a {@code Double}, a {@code Boolean} or a
 *     {@code String}
 */
public record Value(String text, Object value) {
  static Value of(Axis axis, long position) {
    return new Value(axis.text(position), axis.value(position));
  }

  /** {@return a count or a size} */
  public long asLong() {
    return Fact.of("the value", value).asLong();
  }

  /** {@return a number of any kind} */
  public double asDouble() {
    return Fact.of("the value", value).asDouble();
  }

  @Override
  public String toString() {
    return text;
  }
}

package io.plansim.internal.scenario;

import io.plansim.internal.document.Quantities;
import io.plansim.internal.estimate.Pin;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be pinned of a named part of a query. */
public enum PinField {
  ROWS("rows"),
  BYTES("bytes"),
  SELECTIVITY("selectivity"),
  FAN_OUT("fanOut");

  private final String spelling;

  PinField(String spelling) {
    this.spelling = spelling;
  }

  public static PinField named(String name, @Nullable Position where) {
    for (PinField field : values()) {
      if (field.spelling.equalsIgnoreCase(name)) {
        return field;
      }
    }
    throw new InputException(
        where, "cannot pin '" + name + "'; one of " + List.of(values()) + " can be");
  }

  public Pin set(Pin pin, String value, @Nullable Position where) {
    return switch (this) {
      case ROWS -> pin.withRows(Quantities.count(value, spelling, where));
      case BYTES -> pin.withBytes(Quantities.bytes(value, spelling, where));
      case SELECTIVITY -> pin.withSelectivity(Quantities.share(value, spelling, where));
      case FAN_OUT -> pin.withFanOut(Quantities.number(value, spelling, where));
    };
  }

  @Override
  public String toString() {
    return spelling;
  }
}

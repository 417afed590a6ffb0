package io.plansim.internal.sql;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import java.util.function.Supplier;

/** The refusals that several parts of the front end share. */
public final class SqlErrors {
  private SqlErrors() {}

  public static InputException notModelled(Position position, String construct) {
    return new InputException(position, "plansim does not model " + construct);
  }

  /** Runs Calcite's recursive code. No count of ours bounds every way in which SQL can nest. */
  public static <T> T withinStack(Position position, Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError tooDeep) {
      throw new InputException(position, "past plansim's limit on how deeply a query may nest");
    }
  }
}

package io.plansim.internal.input;

import org.jspecify.annotations.Nullable;

/**
 * A stated bound on input, well above real use. Each is listed in {@code docs/limits.md}.
 *
 * @param what a plural that completes "more than N ...", such as "joins in one query"
 */
public record Limit(String what, long most) {
  public void check(long count) {
    check(count, (Position) null);
  }

  public void check(long count, @Nullable Position position) {
    if (count > most) {
      throw new InputException(position, refusal());
    }
  }

  public void check(long count, String fileName) {
    if (count > most) {
      throw new InputException(fileName + ": " + refusal());
    }
  }

  private String refusal() {
    return "past plansim's limit of " + most + " " + what;
  }
}

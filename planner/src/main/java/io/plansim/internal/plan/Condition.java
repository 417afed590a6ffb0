package io.plansim.internal.plan;

/**
 * A yes-or-no test of some rule, worded both ways; a constant. {@code {0}} and {@code {1}} stand
 * for the subjects that the rule is looking at.
 *
 * @param cure what would make it hold, other than a setting, such as "sort {0} by {1}"; or empty
 */
public record Condition(String whenTrue, String whenFalse, String cure) {
  public static Condition of(String whenTrue, String whenFalse) {
    return new Condition(whenTrue, whenFalse, "");
  }

  public Condition curedBy(String remedy) {
    return new Condition(whenTrue, whenFalse, remedy);
  }
}

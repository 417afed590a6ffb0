package io.plansim.internal.plan;

/**
 * What a decision is about, such as "join" or "jobs".
 *
 * @param isStrategy whether it picks among a few ways to run. Only those go into snapshots, since a
 *     count moves with every drift in the statistics.
 */
public record DecisionKind(String name, boolean isStrategy) {
  public static final DecisionKind JOIN = strategy("join");
  public static final DecisionKind JOIN_ORDER = strategy("join order");
  public static final DecisionKind SORT = strategy("sort");
  public static final DecisionKind AGGREGATE = strategy("aggregate");

  public static DecisionKind strategy(String name) {
    return new DecisionKind(name, true);
  }

  public static DecisionKind quantity(String name) {
    return new DecisionKind(name, false);
  }
}

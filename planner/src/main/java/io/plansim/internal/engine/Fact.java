package io.plansim.internal.engine;

/**
 * The name and shape of one fact that an engine reports.
 *
 * @param index its place in its {@link FactList}
 */
public record Fact(int index, String name, Shape shape, Role role) {
  /** Shared by all engines. It is set by a rejection, and survives it. */
  public static final Fact ERROR = new Fact(0, "error", Shape.SINGLE, Role.STRATEGY);

  /** How reported values make up the fact. */
  public enum Shape {
    /** The last value reported; absent without one. */
    SINGLE,
    /** The values in the order reported; empty without one. */
    LIST,
    /** The same, but absent without one, unless the rule calls {@code present}. */
    LIST_IF_ANY,
    /** The values in text order; empty without one. */
    SORTED,
    /** The same, but absent without one, unless the rule calls {@code present}. */
    SORTED_IF_ANY
  }

  /** What the fact is used for. */
  public enum Role {
    /** It picks among a few ways to run: sweeps separate these by default; snapshots hold them. */
    STRATEGY,
    /** A count, a size or another detail. */
    DETAIL,
    /** A detail that is still reported when the query is rejected. */
    ERROR_DETAIL
  }
}

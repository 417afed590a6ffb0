package io.plansim.internal.engine;

/** A query at one set of table sizes. Immutable, so threads may share it. */
public interface SizedQuery {
  /** Runs the engine's rules. This is the hot path of every what-if. */
  void decide(Reasons why);
}

package io.plansim.internal.engine.clickhouse.index;

/** Which of the rows in some ranges of keys can pass a condition, as far as the index sees. */
public enum Verdict {
  NONE,
  SOME,
  ALL;

  Verdict and(Verdict other) {
    return compareTo(other) <= 0 ? this : other;
  }

  Verdict or(Verdict other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** The verdict on the rows of both. */
  Verdict with(Verdict other) {
    return this == other ? this : SOME;
  }

  Verdict negated() {
    return this == NONE ? ALL : this == ALL ? NONE : SOME;
  }
}

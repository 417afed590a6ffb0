package io.plansim.internal.engine.clickhouse.index;

/** Which of the rows in some ranges of keys can pass a condition, as far as the index sees. */
public enum KeyVerdict {
  NONE,
  SOME,
  ALL;

  KeyVerdict and(KeyVerdict other) {
    return compareTo(other) <= 0 ? this : other;
  }

  KeyVerdict or(KeyVerdict other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** The verdict on the rows of both. */
  KeyVerdict with(KeyVerdict other) {
    return this == other ? this : SOME;
  }

  KeyVerdict negated() {
    return this == NONE ? ALL : this == ALL ? NONE : SOME;
  }
}

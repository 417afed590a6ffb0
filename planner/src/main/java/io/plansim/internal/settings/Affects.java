package io.plansim.internal.settings;

/** The part of a plan that a setting can change. */
public enum Affects {
  NONE,
  JOIN,
  SORT,
  AGGREGATE,
  SPLIT,
  SCAN,
  MEMORY,
  FUSION,
  LIMIT,
  STORAGE,
  DISTRIBUTION
}

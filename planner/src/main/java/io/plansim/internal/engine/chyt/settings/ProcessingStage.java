package io.plansim.internal.engine.chyt.settings;

import java.util.Locale;

/** How much of a SELECT the secondary queries finish by themselves, from least to most. */
public enum ProcessingStage {
  FETCH_COLUMNS,
  WITH_MERGEABLE_STATE,
  AFTER_AGGREGATION,
  COMPLETE;

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  @Override
  public String toString() {
    return label;
  }
}

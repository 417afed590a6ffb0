package io.plansim.internal.engine.chyt.settings;

import io.plansim.internal.words.Phrases;

/** How much of a SELECT the secondary queries finish by themselves, from least to most. */
public enum ProcessingStage {
  FETCH_COLUMNS,
  WITH_MERGEABLE_STATE,
  AFTER_AGGREGATION,
  COMPLETE;

  private final String label = Phrases.hyphenated(this);

  @Override
  public String toString() {
    return label;
  }
}

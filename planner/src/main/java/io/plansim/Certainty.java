package io.plansim;

import java.util.Locale;

/** What a decision or a fact rests on, from the firmest to the weakest. */
public enum Certainty {
  /** Catalog statistics and confirmed rules. */
  EXACT,
  /** An estimated intermediate size or a fitted memory formula. */
  ESTIMATED,
  /** An unconfirmed rule or value, or a statistic that the catalog lacks. */
  ASSUMED;

  static Certainty of(io.plansim.internal.plan.Certainty label) {
    return valueOf(label.name());
  }

  /** As the command line prints it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

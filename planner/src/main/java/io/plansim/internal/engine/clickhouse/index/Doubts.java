package io.plansim.internal.engine.clickhouse.index;

import io.plansim.internal.engine.Reasons;

/**
 * Why a count of granules may be off; each is empty if there is no such reason.
 *
 * @param assumed a rule or a figure is missing
 * @param estimated it rests on an estimate of the data
 */
public record Doubts(String assumed, String estimated) {
  public static final Doubts NONE = new Doubts("", "");

  public static Doubts assuming(String reason) {
    return new Doubts(reason, "");
  }

  public static Doubts estimating(String reason) {
    return new Doubts("", reason);
  }

  /** The first reason of each kind. */
  public Doubts and(Doubts others) {
    return new Doubts(
        assumed.isEmpty() ? others.assumed : assumed,
        estimated.isEmpty() ? others.estimated : estimated);
  }

  /** Marks the open decision. */
  public void note(Reasons why) {
    if (!assumed.isEmpty()) {
      why.assumed(assumed);
    }
    if (!estimated.isEmpty()) {
      why.estimated(estimated);
    }
  }
}

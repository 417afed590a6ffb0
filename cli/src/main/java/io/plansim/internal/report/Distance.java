package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;

import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Finding;

/** How far a measured value stands from the bound that it was compared with. */
record Distance(Finding.Compared test) {
  /** The gauge ends this many doublings from its middle. */
  private static final double REACH = 10;

  /** Negative below the bound, and infinite if just one side is zero or less. */
  double doublings() {
    if (test.measured() == test.bound()) {
      return 0;
    }
    if (Math.min(test.measured(), test.bound()) <= 0) {
      return Math.copySign(Double.POSITIVE_INFINITY, test.measured() - test.bound());
    }
    return StrictMath.log(test.measured() / test.bound()) / StrictMath.log(2);
  }

  /** Such as "12% under" or "×3.1 over". */
  String text() {
    double doublings = doublings();
    String side = doublings < 0 ? " under" : " over";
    if (doublings == 0) {
      return "on it";
    }
    if (Math.abs(doublings) > 2 * REACH) {
      return "far" + side;
    }
    return Math.abs(doublings) < 1
        ? Units.percent(Math.abs(test.measured() / test.bound() - 1)) + side
        : "×" + Units.decimal(StrictMath.pow(2, Math.abs(doublings))) + side;
  }

  /** A bar from the bound, in the middle, to the value. */
  Markup gauge() {
    double length = 50 * Math.sqrt(Math.min(1, Math.abs(doublings()) / REACH));
    String style =
        "left:%s%%;width:%s%%"
            .formatted(Markup.number(doublings() < 0 ? 50 - length : 50), Markup.number(length));
    return el("span.gauge")
        .classed(Math.abs(doublings()) < 1 ? "near" : "")
        .add(el("span.rail").add(el("span").with("style", style)), el("span", text()));
  }
}

package io.plansim.internal.engine.clickhouse;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseFacts.REJECT_PROBABILITY;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.HOST_CPU_WAIT_RATIO;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MAX_CPU_WAIT_RATIO;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.MIN_CPU_WAIT_RATIO;
import static io.plansim.internal.plan.Relation.ABOVE;
import static io.plansim.internal.plan.Relation.AT_LEAST;
import static io.plansim.internal.plan.Relation.BELOW;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.DecisionKind;
import io.plansim.internal.plan.Measure;

/** The chance that a busy server turns a query away before it parses it. */
final class Overload {
  private static final DecisionKind KIND = DecisionKind.strategy("admission");
  private static final Comparison CHECK_IS_ON =
      Comparison.of(Measure.NUMBER, MIN_CPU_WAIT_RATIO.name(), BELOW, MAX_CPU_WAIT_RATIO);
  private static final Comparison IS_BUSY =
      Comparison.of(Measure.NUMBER, HOST_CPU_WAIT_RATIO.name(), ABOVE, MIN_CPU_WAIT_RATIO);
  private static final Comparison IS_SATURATED =
      Comparison.of(Measure.NUMBER, HOST_CPU_WAIT_RATIO.name(), AT_LEAST, MAX_CPU_WAIT_RATIO);

  private Overload() {}

  static void decide(Reasons why) {
    double low = why.get(MIN_CPU_WAIT_RATIO);
    double high = why.get(MAX_CPU_WAIT_RATIO);
    why.deciding(KIND, "", null);
    double chance = chance(low, high, why);
    if (low == 0 && high == 0) {
      why.abandon();
    } else {
      why.chose(chance == 0 ? "accepted" : chance == 1 ? "rejected" : "sometimes rejected");
      why.keepAsOverall();
    }
    why.tracedFor(REJECT_PROBABILITY, Double.doubleToLongBits(chance));
    why.ratioFact(REJECT_PROBABILITY, chance);
  }

  private static double chance(double low, double high, Reasons why) {
    if (!why.holdsAsDouble(CHECK_IS_ON, low, high)) {
      why.remark("the check is off");
      return 0;
    }
    double waiting = why.get(HOST_CPU_WAIT_RATIO);
    if (!why.holdsAsDouble(IS_BUSY, waiting, low)) {
      return 0;
    }
    double chance =
        why.holdsAsDouble(IS_SATURATED, waiting, high) ? 1 : (waiting - low) / (high - low);
    if (why.explaining()) {
      why.remark(Units.percent(chance) + " of queries fail with SERVER_OVERLOADED");
    }
    return chance;
  }
}

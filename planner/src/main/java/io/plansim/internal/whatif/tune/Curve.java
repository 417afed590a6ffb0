package io.plansim.internal.whatif.tune;

import io.plansim.internal.whatif.sweep.SettingAxis;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * The totals along one setting, with the others as they are today.
 *
 * @param today empty if the setting is unset
 * @param points rising; one stands at each value at which some query's plan flips
 * @param setBy the queries that have a value of their own, which no default moves
 */
public record Curve(SettingAxis axis, OptionalLong today, List<Sample> points, List<String> setBy) {
  /**
   * The totals at one value.
   *
   * @param rejected the queries that the engine would reject there; the totals have them at today's
   *     cost
   * @param worstLoss the most that any one query loses, as a share
   * @param allowed whether it keeps to the memory cap and to the bound on the loss
   * @param round whether it is one of the evenly spaced round values
   */
  public record Sample(
      long position,
      Totals totals,
      int rejected,
      double worstLoss,
      boolean allowed,
      boolean round) {}

  static Curve of(Dial dial, Search.Line line, Front front, List<TunedQuery> queries) {
    List<Sample> points = new ArrayList<>();
    for (int at = 0; at < line.values().size(); at++) {
      Trial trial = line.trials().get(at);
      long position = line.values().get(at);
      points.add(
          new Sample(
              position,
              trial.totals(),
              trial.rejected(),
              trial.worstLoss(),
              front.allows(trial),
              dial.ladder().contains(position)));
    }
    return new Curve(
        dial.axis(),
        dial.today(),
        List.copyOf(points),
        queries.stream()
            .filter(query -> query.sets(dial.axis().setting()))
            .map(query -> query.name)
            .toList());
  }

  public boolean isToday(Sample point) {
    return today.equals(OptionalLong.of(point.position()));
  }
}

package io.plansim.internal.whatif.advice;

import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingValue;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.CostChange;
import io.plansim.internal.whatif.PlanDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A change of settings, with the plan that the query got when it was prepared anew under it. */
public record Proposal(List<Edit> edits, PlanDiff diff, CostChange cost) {
  /**
   * One setting's new value.
   *
   * @param threshold the value nearest to today's that would do; {@code value} is rounded from it
   * @param line ready to paste, in the engine's syntax
   */
  public record Edit(
      Setting setting, SettingValue was, String value, String threshold, String line) {
    public Assignment assignment() {
      return new Assignment(setting.name(), value, Origin.WHAT_IF);
    }

    /** As {@code --set} takes it. */
    public String text() {
      return setting.shortName() + "=" + value;
    }
  }

  static Proposal of(List<Move> moves, Simulation base, Plan today, ClusterProfile profile) {
    List<Edit> edits = new ArrayList<>();
    for (Move move : moves) {
      Setting setting = move.axis().setting();
      String value = move.axis().text(move.position());
      edits.add(
          new Edit(
              setting,
              base.settings().value(setting),
              value,
              move.axis().text(move.threshold()),
              base.query().engine().settingLine(setting, value)));
    }
    PlanDiff diff = PlanDiff.of(today, Move.apply(moves, base).explain());
    return new Proposal(List.copyOf(edits), diff, CostChange.of(diff, profile));
  }

  public String text() {
    return edits.stream().map(Edit::text).collect(Collectors.joining(", "));
  }
}

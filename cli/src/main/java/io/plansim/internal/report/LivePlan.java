package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;

import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.number.Units;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.Change;
import io.plansim.internal.whatif.CostChange;
import io.plansim.internal.whatif.Forecast;
import io.plansim.internal.whatif.PlanDiff;
import java.util.Set;

/**
 * The plan as the workbench shows it: beside an editor, and marked where the sliders changed it.
 */
public final class LivePlan {
  private LivePlan() {}

  /** {@code held} is {@code base} under the sliders' values. */
  public static Markup of(Query base, Query held) {
    Forecast forecast = Forecast.of(Simulation.of(held));
    PlanDiff diff =
        PlanDiff.of(base.equals(held) ? forecast.plan() : base.explain(), forecast.plan());
    PlanView view = new PlanView(held, forecast);
    Set<Integer> changed = DiffReport.changedSteps(diff, forecast.plan(), Change::after);
    return PlanView.scope(
        base.equals(held) ? hint(forecast) : changes(diff, forecast.cost().profile()),
        view.summary(),
        el("div.plan").add(view.graphAndReasons(changed)),
        view.warnings(),
        view.libraries(),
        view.timeline(),
        view.thresholds(),
        view.facts());
  }

  private static Markup hint(Forecast forecast) {
    int warnings = forecast.warnings().size();
    String warned =
        warnings == 0 ? "" : " It has " + Units.count(warnings, "warning") + ", under the graph.";
    String text =
        "The plan predicted for "
            + forecast.plan().engine()
            + " ("
            + forecast.plan().version()
            + ")."
            + warned;
    return el("div.effect")
        .add(
            el("p", text).with("title", text),
            Html.note("Drag a slider across a mark to flip it. Choose a step to see why."));
  }

  private static Markup changes(PlanDiff diff, ClusterProfile profile) {
    String headline = String.join("; ", diff.headlines());
    return el("div.effect")
        .classed(headline.isEmpty() ? "" : "flipped")
        .add(
            el("p", headline.isEmpty() ? "No strategy changes." : headline).with("title", headline),
            el("p").add(Html.costChanges(CostChange.of(diff, profile))));
  }
}

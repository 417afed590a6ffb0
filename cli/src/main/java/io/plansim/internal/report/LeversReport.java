package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.input.InputException;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Levers;
import io.plansim.internal.whatif.sweep.SettingAxis;
import io.plansim.internal.whatif.sweep.Sweep;

/** A sweep of each setting that matters to a query. */
public record LeversReport(Simulation simulation, Levers levers) implements Report {
  @Override
  public String title() {
    return "The settings that matter";
  }

  @Override
  public Markup overview() {
    return levers.levers().isEmpty()
        ? el("p.headline", "No single setting changes this plan.")
        : fragment().each(levers.levers(), lever -> sweep(lever.axis()));
  }

  private Markup sweep(SettingAxis axis) {
    Report report =
        new SweepReport(simulation, Sweep.of(simulation, axis.wholeRange(simulation), levers.by()));
    return Html.section(
        axis.shortName(),
        axis.setting().summary(),
        el("div").with("data-scope", "plan").add(report.overview()));
  }

  @Override
  public Markup svg() {
    throw new InputException("--format svg draws one sweep or diagram; name its axes with --vary");
  }
}

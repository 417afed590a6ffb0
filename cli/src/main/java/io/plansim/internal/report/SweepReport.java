package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.number.Units;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.Change;
import io.plansim.internal.whatif.PlanDiff;
import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.Sweep;
import java.util.List;
import java.util.Map;

/** The regions of one axis, each with what flips on entering it. */
public final class SweepReport implements Report {
  private static final int MOST_ROWS = 100;
  private static final double WIDE = 900;
  private static final double NARROW = 480;

  private final Simulation simulation;
  private final Sweep sweep;
  private final SweepChart chart;

  public SweepReport(Simulation simulation, Sweep sweep) {
    this(simulation, sweep, WIDE);
  }

  private SweepReport(Simulation simulation, Sweep sweep, double width) {
    this.simulation = simulation;
    this.sweep = sweep;
    chart = new SweepChart(simulation, sweep, width);
  }

  @Override
  public String title() {
    return "Sweep of " + sweep.range().axis().shortName();
  }

  @Override
  public Markup overview() {
    List<Sweep.Region> regions = sweep.regions();
    String more =
        regions.size() > MOST_ROWS
            ? "The first " + MOST_ROWS + " are listed; --format csv has them all."
            : "";
    Markup table =
        Html.table(
            List.of("Plan", "From", "To", "What flips, going up"),
            regions.stream().limit(MOST_ROWS).map(this::row).toList());
    return fragment(
        el("div.chart").add(svg()),
        Html.section(Units.count(regions.size(), "region"), more, table));
  }

  @Override
  public Markup panel() {
    return new SweepReport(simulation, sweep, NARROW).overview();
  }

  private Markup row(Sweep.Region region) {
    Axis axis = sweep.range().axis();
    int plan = chart.plan(region);
    return Legend.leadingTo(
            chart.legend().paint(el("tr"), plan), Map.of(axis, chart.inside(region)))
        .add(
            el("td").add(el("span.chip", chart.legend().letter(plan))),
            el("td", axis.phrase(region.from())),
            el("td", axis.phrase(region.to())),
            el("td").add(region.from() == sweep.range().from() ? fragment() : flips(region)));
  }

  private Markup flips(Sweep.Region region) {
    PlanDiff diff = sweep.entering(region, simulation);
    List<Change> flips = diff.strategyChanges().stream().filter(Change::isFlip).toList();
    if (flips.isEmpty() || diff.newRefusal().isPresent()) {
      return fragment().each(diff.headlines(sweep.by()), headline -> el("p", headline));
    }
    return fragment()
        .each(
            flips,
            change ->
                el("p", change.name() + ": " + change.outcome() + " ")
                    .add(Html.badge(change.certainty()), el("span.cause", change.cause())));
  }

  @Override
  public Markup details() {
    return chart.legend().plans(simulation.query());
  }

  @Override
  public Markup svg() {
    return chart.svg();
  }
}

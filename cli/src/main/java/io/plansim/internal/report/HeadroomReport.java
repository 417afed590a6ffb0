package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Headroom;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How far each table is from each flip. */
public record HeadroomReport(Simulation simulation, Headroom headroom) implements Report {
  private static final int MOST_BARS = 40;

  @Override
  public String title() {
    return "Headroom";
  }

  @Override
  public Markup overview() {
    Markup notes = fragment().each(headroom.cutShort(), note -> el("p.notice.caution", note + "."));
    Markup together = Html.section("When all tables grow together", "", table(headroom.together()));
    if (headroom.margins().isEmpty()) {
      return notes.add(el("p.headline", "No strategy flips " + reach() + "."), together);
    }
    String steady = headroom.steady().stream().map(Decision::key).collect(Collectors.joining("; "));
    return notes.add(
        el("div.chart").add(svg()),
        Html.section(
            "Flips, the nearest first",
            steady.isEmpty() ? "" : "Steady " + reach() + ": " + steady + ".",
            table(headroom.margins())),
        together);
  }

  private static Markup table(List<Headroom.Margin> margins) {
    return Html.table(
        List.of("Room", "Table", "Now", "Flips at", "What flips"),
        margins.stream().map(HeadroomReport::row).toList());
  }

  private String reach() {
    return "with any one table up to "
        + Units.decimal(headroom.reach())
        + " times larger or smaller";
  }

  private static Markup row(Headroom.Margin margin) {
    return el("tr")
        .add(
            el("td.number").add(el("b", margin.room())),
            el("td.number", margin.table()),
            el("td.number", Units.bytes((double) margin.bytes())),
            el("td.number", Units.bytes((double) margin.flipBytes())),
            el("td", margin.decision() + ": " + margin.from() + " becomes " + margin.to() + " ")
                .add(Html.badge(margin.certainty()), el("span.cause", margin.cause())));
  }

  @Override
  public Markup details() {
    return Html.section(
        "The plan today", "", PlanView.scope(PlanView.of(simulation.query()).whole()));
  }

  /** A bar reaches from today's size, in the middle, to the size at which a decision flips. */
  @Override
  public Markup svg() {
    BarChart chart = new BarChart();
    for (Headroom.Margin margin : headroom.margins().stream().limit(MOST_BARS).toList()) {
      double flip = place(margin.factor());
      boolean near = margin.factor() > 0.5 && margin.factor() < 2;
      chart.add(
          el(near ? "g.near" : "g.far"),
          margin.table() + " · " + margin.decision(),
          Math.min(0.5, flip),
          Math.max(0.5, flip),
          margin.room() + " at " + Units.bytes((double) margin.flipBytes()));
    }
    Map<Double, String> ticks = new TreeMap<>(Map.of(0.5, "now"));
    for (int third = 1; third <= 3; third++) {
      double factor = StrictMath.pow(headroom.reach(), third / 3.0);
      ticks.put(place(factor), "×" + Units.decimal(factor));
      ticks.put(place(1 / factor), "÷" + Units.decimal(factor));
    }
    return chart.svg("How far each table is from a flip", ticks);
  }

  private double place(double factor) {
    return 0.5
        + 0.5
            * Math.max(-1, Math.min(1, StrictMath.log(factor) / StrictMath.log(headroom.reach())));
  }
}

package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** One step as the plan's picture draws it. */
final class StepBox {
  private static final double WIDTH = 216;
  private static final double LEFT = 14;
  private static final double RIGHT = WIDTH - 10;
  private static final double ROOM = RIGHT - LEFT;
  private static final double LINE = 16;
  private static final double HEAD = 22;
  private static final double PILL = 25;

  private final Step step;
  private final List<String> title;
  private final List<String> strategies;
  private final List<String> figures;

  StepBox(Step step) {
    this.step = step;
    title = Svg.wrap(step.title(), 12, ROOM, 2);
    strategies = Svg.wrap(step.strategy(), 13, ROOM - 14, 3);
    figures = new ArrayList<>(Svg.wrap(PlanGraph.resources(step), 11, ROOM, 2));
    figures.add("→ " + PlanGraph.output(step));
  }

  GraphLayout.Size size() {
    double pill = PILL * strategies.size();
    return new GraphLayout.Size(WIDTH, HEAD + LINE * (title.size() + figures.size()) + pill + 14);
  }

  /** {@code share} is the step's part of the plan's slot time, shown as a bar along its foot. */
  Markup draw(GraphLayout.Point corner, double share) {
    double height = size().height();
    Markup box = Svg.group("step." + step.certainty(), corner.x(), corner.y());
    box.add(
        el("title", headline(step) + "\n" + Units.percent(share) + " of the modelled slot time"),
        Svg.rect("halo", -4, -4, WIDTH + 8, height + 8).with("rx", 11),
        Svg.rect("frame", 0, 0, WIDTH, height).with("rx", 8),
        Svg.rect("stripe", 4, 7, 3.5, height - 14).with("rx", 2),
        head());
    double y = HEAD - 2;
    for (String line : title) {
      y += LINE;
      box.add(Svg.text("title", LEFT, y, line));
    }
    for (String strategy : strategies) {
      box.add(
          Svg.rect("pill", LEFT, y + 7, Svg.width(strategy, 13) + 14, 19).with("rx", 9.5),
          Svg.text("strategy.middle", LEFT + 7 + Svg.width(strategy, 13) / 2, y + 20.5, strategy));
      y += PILL;
    }
    for (String line : figures) {
      y += LINE;
      box.add(Svg.text("small", LEFT, y, line));
    }
    return box.add(
        Svg.rect("track", LEFT, height - 9, ROOM, 3),
        Svg.rect("share", LEFT, height - 9, ROOM * share, 3));
  }

  private Markup head() {
    String certainty = step.certainty() == Certainty.EXACT ? "" : step.certainty().toString();
    String id = step.id() + "\u00a0\u00a0";
    double room = ROOM - Svg.width(id, 13) - Svg.width(certainty, 11);
    return fragment(
        el("text.operation")
            .at(LEFT, HEAD - 2)
            .add(el("tspan.small", id))
            .text(Svg.cut(step.operation(), 13.5, room)),
        certainty.isEmpty() ? fragment() : Svg.text("certainty.end", RIGHT, HEAD - 2, certainty));
  }

  static String headline(Step step) {
    String strategy = step.strategy().isEmpty() ? "" : ": " + step.strategy();
    return (step.id() + " " + step.operation() + " " + step.title()).strip() + strategy;
  }
}

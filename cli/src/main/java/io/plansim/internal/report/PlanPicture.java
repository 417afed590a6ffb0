package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.cost.Schedule;
import io.plansim.internal.input.Limit;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Step;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A plan's graph as SVG. Data flows down, along arrows as wide as it is large. */
final class PlanPicture {
  static final Limit BOXES = new Limit("steps and tables in one picture of a plan", 600);
  private static final double TABLE_HEIGHT = 26;
  private static final double WIDEST_NAME = 180;
  private static final double WIDEST_ARROW = 13;

  private final PlanGraph graph;
  private final Schedule schedule;
  private final Palette palette;
  private final List<StepBox> steps;
  private final GraphLayout layout;

  PlanPicture(PlanGraph graph, Schedule schedule, Palette palette) {
    BOXES.check(boxes(graph));
    this.graph = graph;
    this.schedule = schedule;
    this.palette = palette;
    steps = graph.steps().stream().map(StepBox::new).toList();
    layout =
        GraphLayout.of(
            Stream.concat(
                    steps.stream().map(StepBox::size),
                    graph.tables().stream().map(PlanPicture::size))
                .toList(),
            graph.arrows());
  }

  static int boxes(PlanGraph graph) {
    return graph.steps().size() + graph.tables().size();
  }

  GraphLayout.Size size() {
    return layout.size();
  }

  Markup svg(int chosenStep, Set<Integer> changedSteps) {
    return Svg.picture("The plan", size().width(), size().height())
        .add(shapes(chosenStep, changedSteps));
  }

  Markup shapes(int chosenStep, Set<Integer> changedSteps) {
    Markup shapes = fragment();
    ToDoubleFunction<PlanGraph.Arrow> weights = graph.weights();
    for (int at = 0; at < graph.arrows().size(); at++) {
      PlanGraph.Arrow arrow = graph.arrows().get(at);
      shapes.add(arrow(arrow, layout.routes().get(at), weights.applyAsDouble(arrow)));
    }
    for (int at = 0; at < graph.tables().size(); at++) {
      shapes.add(table(graph.tables().get(at), layout.corners().get(steps.size() + at)));
    }
    Markup tabs = el("g").with("role", "tablist").with("aria-label", "Steps");
    for (Step step : graph.steps()) {
      int at = step.id() - 1;
      double slotSeconds = schedule.steps().get(at).slotSeconds();
      Markup box =
          steps
              .get(at)
              .draw(
                  layout.corners().get(at),
                  slotSeconds > 0 ? slotSeconds / schedule.slotSeconds() : 0)
              .classed(changedSteps.contains(step.id()) ? "changed" : "");
      tabs.add(
          Html.chooser(
              palette.paint(box, step.strategy()), "step", step.id(), step.id() == chosenStep));
    }
    return shapes.add(tabs);
  }

  private static Markup arrow(PlanGraph.Arrow arrow, List<GraphLayout.Point> route, double weight) {
    GraphLayout.Point from = route.get(0);
    StringBuilder path = new StringBuilder("M" + Svg.point(from.x(), from.y()));
    for (GraphLayout.Point to : route.subList(1, route.size())) {
      double middle = (from.y() + to.y()) / 2;
      path.append('C').append(Svg.point(from.x(), middle));
      path.append(' ').append(Svg.point(to.x(), middle));
      path.append(' ').append(Svg.point(to.x(), to.y()));
      from = to;
    }
    return el(arrow.waits() ? "path.arrow.waits" : "path.arrow")
        .with("d", path.toString())
        .with("stroke-width", 1.5 + WIDEST_ARROW * weight)
        .add(el("title", arrow.waits() ? "waits for" : Units.bytes((double) arrow.bytes())));
  }

  private static Markup table(PlanGraph.TableBox table, GraphLayout.Point corner) {
    double width = size(table).width();
    return Svg.group("table", corner.x(), corner.y())
        .add(
            el("title", table.name()),
            Svg.rect("frame", 0, 0, width, TABLE_HEIGHT).with("rx", TABLE_HEIGHT / 2),
            Svg.text("title.middle", width / 2, 17, label(table) + " ")
                .add(el("tspan.small", table.size())));
  }

  private static GraphLayout.Size size(PlanGraph.TableBox table) {
    return new GraphLayout.Size(
        Svg.width(label(table) + " " + table.size(), 12) + 18, TABLE_HEIGHT);
  }

  /** Of a long path, the last parts say the most. */
  private static String label(PlanGraph.TableBox table) {
    String name = table.name();
    while (Svg.width(name, 12) > WIDEST_NAME && name.indexOf('/', 2) > 0) {
      name = "…" + name.substring(name.indexOf('/', 2));
    }
    return Svg.cut(name, 12, WIDEST_NAME);
  }
}

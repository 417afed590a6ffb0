package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import com.fasterxml.jackson.databind.JsonNode;
import io.plansim.internal.json.Json;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.text.FactText;
import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.Cursor;
import io.plansim.internal.whatif.sweep.Diagram;
import io.plansim.internal.whatif.sweep.Ticks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A plan diagram: which plan each pair of values gives. */
public final class DiagramReport implements Report {
  private static final double LEFT = 80;
  private static final double TOP = 14;
  private static final double LABELS = 50;

  /** The sizes of the picture and its plot. A narrow picture has its legend under the plot. */
  private enum Shape {
    WIDE(1100, 540, 440),
    NARROW(480, 376, 340);

    final double width;
    final double plotWidth;
    final double plotHeight;

    Shape(double width, double plotWidth, double plotHeight) {
      this.width = width;
      this.plotWidth = plotWidth;
      this.plotHeight = plotHeight;
    }

    double legendLeft() {
      return this == WIDE ? LEFT + plotWidth + 30 : 2;
    }

    double legendTop() {
      return this == WIDE ? TOP : TOP + plotHeight + LABELS;
    }
  }

  /** The place for a plan's letter: the middle of a large square of its cells. */
  private record Spot(int column, int row, double room) {}

  private final Simulation simulation;
  private final Diagram diagram;
  private final Shape shape;
  private final double cellWidth;
  private final double cellHeight;
  private final List<Spot> spots;
  private final Legend legend;

  public DiagramReport(Simulation simulation, Diagram diagram) {
    this(simulation, diagram, Shape.WIDE);
  }

  private DiagramReport(Simulation simulation, Diagram diagram, Shape shape) {
    this.shape = shape;
    this.simulation = simulation;
    this.diagram = diagram;
    cellWidth = shape.plotWidth / diagram.x().size();
    cellHeight = shape.plotHeight / diagram.y().size();
    spots = spots();
    double[] cellCounts = new double[spots.size()];
    for (List<Diagram.Run> row : diagram.rows()) {
      row.forEach(run -> cellCounts[run.plan()] += run.last() - run.first() + 1);
    }
    List<String> names = diagram.names(simulation);
    List<Legend.Entry> entries = new ArrayList<>();
    for (Spot spot : spots) {
      Map<Axis, Long> point =
          Map.of(
              diagram.x().axis(),
              diagram.x().at(spot.column()),
              diagram.y().axis(),
              diagram.y().at(spot.row()));
      entries.add(
          new Legend.Entry(
              names.get(entries.size()),
              FactText.isRejected(diagram.plans().get(entries.size())),
              point,
              cellCounts[entries.size()]));
    }
    Cursor here = new Cursor(simulation, diagram.by());
    here.state();
    legend =
        new Legend(
            entries, diagram.plans().indexOf(here.facts()), shape.width - shape.legendLeft() - 4);
  }

  private List<Spot> spots() {
    List<Spot> best =
        new ArrayList<>(Collections.nCopies(diagram.plans().size(), new Spot(0, 0, 0)));
    for (int row = 0; row < diagram.rows().size(); row++) {
      for (Diagram.Run run : diagram.rows().get(row)) {
        int column = (run.first() + run.last()) / 2;
        double width = cellWidth * (run.last() - run.first() + 1);
        double height = width > best.get(run.plan()).room() - 1 ? heightAround(column, row) : 0;
        // Among spots with the same shorter side, the one with more room the other way wins.
        double room = Math.min(width, height) + Math.max(width, height) / 1000;
        if (room > best.get(run.plan()).room()) {
          best.set(run.plan(), new Spot(column, row, room));
        }
      }
    }
    return best;
  }

  /** How far a cell's plan reaches both up and down. */
  private double heightAround(int column, int row) {
    int plan = diagram.planAt(column, row);
    int reach = 1;
    while (row - reach >= 0
        && row + reach < diagram.y().size()
        && diagram.planAt(column, row - reach) == plan
        && diagram.planAt(column, row + reach) == plan) {
      reach++;
    }
    return cellHeight * (2 * reach - 1);
  }

  @Override
  public String title() {
    return "Plan diagram";
  }

  @Override
  public Markup overview() {
    return el("div.chart").add(svg());
  }

  @Override
  public Markup panel() {
    return new DiagramReport(simulation, diagram, Shape.NARROW).overview();
  }

  @Override
  public Markup details() {
    return legend.plans(simulation.query());
  }

  @Override
  public Markup svg() {
    double height =
        Math.max(TOP + shape.plotHeight + LABELS, shape.legendTop() + legend.height() + 4);
    return Svg.picture("Plan diagram", shape.width, height)
        .add(
            cells(),
            letters(),
            xLabels(),
            yLabels(),
            today(),
            legend.draw(shape.legendLeft(), shape.legendTop()));
  }

  /** One shape for each plan, drawn in cells and scaled as a whole. */
  private Markup cells() {
    List<StringBuilder> outlines =
        Stream.generate(StringBuilder::new).limit(diagram.plans().size()).toList();
    for (int row = 0; row < diagram.rows().size(); row++) {
      for (Diagram.Run run : diagram.rows().get(row)) {
        String corner = Svg.point(run.first(), diagram.y().size() - 1 - row);
        outlines
            .get(run.plan())
            .append("M" + corner + "H" + (run.last() + 1) + "v1H" + run.first() + "z");
      }
    }
    Markup cells =
        el("g.cells")
            .with(
                "transform",
                "matrix(" + cellWidth + " 0 0 " + cellHeight + " " + Svg.point(LEFT, TOP) + ")")
            .with(
                "data-axes",
                Json.array(List.of(diagram.x(), diagram.y()), DiagramReport::values).toString());
    for (int plan = 0; plan < outlines.size(); plan++) {
      cells.add(
          legend.paint(
              el("path.region")
                  .with("d", outlines.get(plan).toString())
                  .add(el("title", legend.text(plan))),
              plan));
    }
    return cells;
  }

  private static JsonNode values(Ticks ticks) {
    List<String> values = ticks.positions().stream().map(ticks.axis()::text).toList();
    return Json.object().put("name", ticks.axis().name()).set("values", Json.of(values));
  }

  private Markup letters() {
    Markup letters = fragment();
    for (int plan = 0; plan < spots.size(); plan++) {
      Spot spot = spots.get(plan);
      if (spot.room() > 13) {
        letters.add(
            Svg.text("letter.middle", x(spot.column()), y(spot.row()) + 4.5, legend.letter(plan)));
      }
    }
    return letters;
  }

  private Markup xLabels() {
    Ticks ticks = diagram.x();
    double bottom = TOP + shape.plotHeight;
    Markup labels = fragment();
    List<Integer> columns = labelled(ticks);
    for (int column : columns) {
      String label =
          Svg.cut(
              ticks.axis().roughly(ticks.at(column)),
              11,
              shape.plotWidth / Math.max(6, columns.size()));
      labels.add(
          Svg.line("tick", x(column), bottom, x(column), bottom + 5),
          Svg.text("small.middle", x(column), bottom + 18, label));
    }
    return labels.add(
        Svg.text("operation.middle", LEFT + shape.plotWidth / 2, bottom + 40, name(ticks)));
  }

  private Markup yLabels() {
    Ticks ticks = diagram.y();
    Markup labels = fragment();
    for (int row : labelled(ticks)) {
      String label = Svg.cut(ticks.axis().roughly(ticks.at(row)), 11, LEFT - 30);
      labels.add(
          Svg.line("tick", LEFT - 5, y(row), LEFT, y(row)),
          Svg.text("small.end", LEFT - 8, y(row) + 4, label));
    }
    return labels.add(
        Svg.text("operation.middle", -TOP - shape.plotHeight / 2, 14, name(ticks))
            .with("transform", "rotate(-90)"));
  }

  private String name(Ticks ticks) {
    return Svg.cut(Legend.title(ticks.axis()), 13, shape.plotHeight + LABELS);
  }

  /** The cells that get a label. */
  private static List<Integer> labelled(Ticks ticks) {
    return IntStream.rangeClosed(0, 6)
        .map(part -> part * (ticks.size() - 1) / 6)
        .distinct()
        .boxed()
        .toList();
  }

  private Markup today() {
    int column = diagram.x().nearestToToday(simulation);
    int row = diagram.y().nearestToToday(simulation);
    return column < 0 || row < 0
        ? fragment()
        : el("circle.now")
            .with("cx", x(column))
            .with("cy", y(row))
            .with("r", 5)
            .add(el("title", "now"));
  }

  private double x(int column) {
    return LEFT + cellWidth * (column + 0.5);
  }

  private double y(int row) {
    return TOP + shape.plotHeight - cellHeight * (row + 0.5);
  }
}

package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;

import io.plansim.internal.whatif.CostLine;
import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.Range;
import io.plansim.internal.whatif.tune.Curve;
import io.plansim.internal.whatif.tune.Totals;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The totals along one setting: a strip for each figure, over one scale. */
final class TuneChart {
  record Figure(String label, CostLine line, ToDoubleFunction<Totals> amount) {
    String text(Totals totals) {
      return line.text(amount.applyAsDouble(totals));
    }
  }

  static final List<Figure> FIGURES =
      List.of(
          new Figure("slot time", CostLine.SLOT_TIME, Totals::slotSeconds),
          new Figure("jobs", CostLine.JOBS, totals -> (double) totals.jobs()),
          new Figure("peak memory", CostLine.MEMORY, totals -> (double) totals.jobMemoryBytes()),
          new Figure("longest query", CostLine.WALL_TIME, Totals::longestSeconds));

  private static final double WIDTH = 900;
  private static final double LEFT = 170;
  private static final double RIGHT = 30;
  private static final double STRIP = 76;
  private static final double MARGIN = 12;
  private static final double BOTTOM = STRIP * FIGURES.size();
  private static final int MOST_LABELS = 10;

  private final Curve curve;
  private final List<Curve.Sample> points;
  private final Scale scale;

  TuneChart(Curve curve) {
    this.curve = curve;
    this.points = curve.points();
    Axis axis = curve.axis();
    double floor =
        points.stream()
            .mapToDouble(point -> axis.magnitude(point.position()))
            .filter(value -> value > 0)
            .min()
            .orElse(1);
    scale =
        new Scale(
            new Range(axis, points.get(0).position(), points.get(points.size() - 1).position()),
            floor);
  }

  Markup svg() {
    Markup svg = Svg.picture("The totals along " + curve.axis().shortName(), WIDTH, BOTTOM + 36);
    for (int first = 0, past = 1; past <= points.size(); past++) {
      if (past == points.size() || points.get(past).allowed() != points.get(first).allowed()) {
        if (!points.get(first).allowed()) {
          svg.add(
              Svg.rect("track", start(first), 0, start(past) - start(first), BOTTOM)
                  .with("opacity", "0.5"));
        }
        first = past;
      }
    }
    for (long landmark : scale.landmarks(MOST_LABELS)) {
      double x = x(scale.middle(landmark));
      svg.add(
          Svg.line("grid", x, 0, x, BOTTOM),
          Svg.text("small.middle", x, BOTTOM + 15, curve.axis().roughly(landmark)));
    }
    for (int row = 0; row < FIGURES.size(); row++) {
      svg.add(
          strip(FIGURES.get(row), row * STRIP),
          Svg.line("tick", 0, (row + 1) * STRIP, WIDTH - RIGHT, (row + 1) * STRIP));
    }
    points.stream()
        .filter(curve::isToday)
        .mapToDouble(point -> x(scale.middle(point.position())))
        .forEach(
            x ->
                svg.add(
                    Svg.line("needle", x, 0, x, BOTTOM),
                    Svg.text("small.middle", x, BOTTOM + 30, "today")));
    return svg;
  }

  private Markup strip(Figure figure, double top) {
    Comparator<Totals> rising = Comparator.comparingDouble(figure.amount());
    Totals least = points.stream().map(Curve.Sample::totals).min(rising).orElseThrow();
    Totals most = points.stream().map(Curve.Sample::totals).max(rising).orElseThrow();
    double low = Math.log1p(figure.amount().applyAsDouble(least));
    double span = Math.log1p(figure.amount().applyAsDouble(most)) - low;
    StringBuilder path = new StringBuilder();
    for (int at = 0; at < points.size(); at++) {
      double share =
          span == 0
              ? 0.5
              : (Math.log1p(figure.amount().applyAsDouble(points.get(at).totals())) - low) / span;
      double y = top + STRIP - MARGIN - share * (STRIP - 2 * MARGIN);
      path.append(at == 0 ? "M" : "L")
          .append(Svg.point(start(at), y))
          .append("L")
          .append(Svg.point(start(at + 1), y));
    }
    return el("g.curve")
        .add(
            el("path").with("d", path.toString()),
            Svg.text("title", 6, top + STRIP / 2 + 4, figure.label()),
            Svg.text("small.end", LEFT - 8, top + MARGIN + 4, figure.text(most)),
            Svg.text("small.end", LEFT - 8, top + STRIP - MARGIN + 4, figure.text(least)));
  }

  /** Where the stretch of a point begins; past the last point, the end of the scale. */
  private double start(int index) {
    return x(index < points.size() ? scale.edge(points.get(index).position()) : 1);
  }

  private static double x(double share) {
    return LEFT + (WIDTH - LEFT - RIGHT) * share;
  }
}

package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import java.util.Map;

/** Labelled horizontal bars on one scale. Places on the scale are shares, from 0 to 1. */
final class BarChart {
  private static final double WIDTH = 900;
  private static final double LABELS = 340;
  private static final double NOTES = 130;
  private static final double ROW = 24;
  private static final double TOP = 26;

  private final Markup rows = fragment();
  private int count;

  /** {@code row} is an empty group that brings the colour, and what a click does. */
  void add(Markup row, String label, double from, double to, String note) {
    double y = TOP + ROW * count++;
    rows.add(
        row.classed("row")
            .add(
                el("title", label),
                Svg.rect("lane", 0, y, WIDTH, ROW),
                Svg.text("title", 6, y + 16, Svg.cut(label, 12, LABELS - 20)),
                Svg.rect("bar", x(from), y + 5, Math.max(2, x(to) - x(from)), ROW - 10)
                    .with("rx", 3),
                Svg.text("small.end", WIDTH - 6, y + 16, Svg.cut(note, 11, NOTES - 14))));
  }

  /** {@code ticks} holds the labels of the scale by their places. */
  Markup svg(String label, Map<Double, String> ticks) {
    double bottom = TOP + ROW * count;
    Markup svg = Svg.picture(label, WIDTH, bottom + 6);
    ticks.forEach(
        (share, text) ->
            svg.add(
                Svg.line("grid", x(share), TOP - 4, x(share), bottom),
                Svg.text("small.middle", x(share), 15, text)));
    return svg.add(rows);
  }

  private static double x(double share) {
    return LABELS + (WIDTH - LABELS - NOTES) * share;
  }
}

package io.plansim.internal.report;

import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Certainty;
import io.plansim.internal.plan.Step;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans in Graphviz's language. */
final class Dot {
  private final StringBuilder out = new StringBuilder();
  private final Palette palette;
  private int clusters;

  Dot(Palette palette) {
    this.palette = palette;
  }

  /** Adds a plan in a frame of its own. */
  Dot plan(String caption, PlanGraph graph) {
    clusters++;
    out.append("  subgraph cluster_").append(clusters).append(" {\n");
    out.append("    label=").append(quoted(caption)).append(";\n");
    graph.steps().forEach(this::step);
    int box = graph.steps().size();
    for (PlanGraph.TableBox table : graph.tables()) {
      statement(
          name(box++), "shape=cylinder, style=solid, label=" + quoted(table.name(), table.size()));
    }
    ToDoubleFunction<PlanGraph.Arrow> weights = graph.weights();
    for (PlanGraph.Arrow arrow : graph.arrows()) {
      String width = Markup.number(1 + 5 * weights.applyAsDouble(arrow));
      statement(
          name(arrow.from()) + " -> " + name(arrow.to()),
          arrow.waits()
              ? "style=dashed"
              : "penwidth="
                  + width
                  + ", label="
                  + quoted(" " + Units.bytes((double) arrow.bytes())));
    }
    out.append("  }\n");
    return this;
  }

  private void step(Step step) {
    String border =
        switch (step.certainty()) {
          case EXACT -> "solid";
          case ESTIMATED -> "dashed";
          case ASSUMED -> "dotted";
        };
    String label =
        quoted(
            step.id() + " " + step.operation(),
            step.title(),
            step.strategy(),
            PlanGraph.resources(step),
            step.certainty() == Certainty.EXACT ? "" : "(" + step.certainty() + ")");
    statement(
        name(step.id() - 1),
        "style=\"rounded,filled,%s\", fillcolor=\"%s\", label=%s"
            .formatted(border, palette.forDot(step.strategy()), label));
  }

  private String name(int box) {
    return "p" + clusters + "_" + (box + 1);
  }

  private void statement(String subject, String attributes) {
    out.append("    ").append(subject).append(" [").append(attributes).append("];\n");
  }

  /** Graphviz reads backslashes and HTML entities even inside quotes. */
  private static String quoted(String... lines) {
    return Stream.of(lines)
        .filter(line -> !line.isEmpty())
        .map(Dot::printable)
        .map(line -> line.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;"))
        .collect(Collectors.joining("\\n", "\"", "\""));
  }

  private static String printable(String line) {
    int[] points =
        line.codePoints().map(point -> Markup.isPrintable(point) ? point : ' ').toArray();
    return new String(points, 0, points.length);
  }

  @Override
  public String toString() {
    return """
    digraph plan {
      graph [fontname=Helvetica, color=gray80];
      node [fontname=Helvetica, fontsize=11, shape=box];
      edge [fontname=Helvetica, fontsize=10, color=gray60, arrowsize=0.6];
    """
        + out
        + "}\n";
  }
}

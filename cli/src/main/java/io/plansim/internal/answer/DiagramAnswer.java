package io.plansim.internal.answer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.Warning;
import io.plansim.internal.json.SweepJson;
import io.plansim.internal.number.Units;
import io.plansim.internal.report.DiagramReport;
import io.plansim.internal.report.Report;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.text.FactText;
import io.plansim.internal.text.Ink;
import io.plansim.internal.text.Page;
import io.plansim.internal.whatif.sweep.Diagram;
import io.plansim.internal.whatif.sweep.Sweep;
import io.plansim.internal.whatif.sweep.Ticks;
import java.util.ArrayList;
import java.util.List;

/** A plan diagram; as text, a map with one character for each cell. */
record DiagramAnswer(Simulation simulation, Diagram diagram) implements Answer {
  private static final String SYMBOLS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  private static final List<Ink> INKS =
      List.of(Ink.GOOD, Ink.CAUTION, Ink.ACCENT, Ink.PLAIN, Ink.BAD, Ink.DIM);
  private static final char OTHER_PLANS = '?';
  private static final int USUAL_WIDTH = 64;

  @Override
  public void write(Page page) {
    Ticks y = diagram.y();
    int margin =
        2
            + y.positions().stream()
                .mapToInt(at -> y.axis().roughly(at).length())
                .max()
                .orElseThrow();
    page.line(Ink.BOLD, y.axis().shortName());
    for (int row = y.size() - 1; row >= 0; row--) {
      String label = y.axis().roughly(y.at(row));
      page.tab(margin - 1 - label.length()).verbatim(Ink.PLAIN, label + " │");
      cells(page, row);
    }
    page.tab(margin).verbatim(Ink.PLAIN, "└" + "─".repeat(diagram.x().size() * cellWidth())).end();
    page.tab(margin + 1).verbatim(Ink.PLAIN, scale()).end();
    page.tab(margin + 1).line(Ink.BOLD, diagram.x().axis().shortName()).end();
    legend(page);
  }

  /** An axis of few values gets wide cells, so that its labels fit. */
  private int cellWidth() {
    return Math.max(1, Math.min(16, USUAL_WIDTH / diagram.x().size()));
  }

  private void cells(Page page, int row) {
    int today =
        row == diagram.y().nearestToToday(simulation) ? diagram.x().nearestToToday(simulation) : -1;
    for (Diagram.Run run : diagram.rows().get(row)) {
      StringBuilder cells = new StringBuilder();
      cells.append(
          String.valueOf(symbol(run.plan())).repeat((run.last() - run.first() + 1) * cellWidth()));
      if (run.first() <= today && today <= run.last()) {
        cells.setCharAt((today - run.first()) * cellWidth(), '*');
      }
      page.verbatim(ink(run.plan()), cells.toString());
    }
    page.end();
  }

  /** Labels that start under their columns, as many as fit. */
  private String scale() {
    Ticks x = diagram.x();
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < x.size(); column++) {
      int start = column * cellWidth();
      if (column == 0 || (start > line.length() && (cellWidth() > 1 || column % 9 == 0))) {
        line.append(" ".repeat(start - line.length())).append(x.axis().roughly(x.at(column)));
      }
    }
    return line.toString();
  }

  private void legend(Page page) {
    List<String> plans = diagram.names(simulation);
    for (int plan = 0; plan < Math.min(plans.size(), SYMBOLS.length()); plan++) {
      page.add(ink(plan), String.valueOf(symbol(plan))).tab(3).line(plans.get(plan));
    }
    if (plans.size() > SYMBOLS.length()) {
      page.add(String.valueOf(OTHER_PLANS)).tab(3);
      page.line(
          Units.count(plans.size() - SYMBOLS.length(), "other plan")
              + "; --format json has them all");
    }
    if (diagram.x().nearestToToday(simulation) >= 0
        && diagram.y().nearestToToday(simulation) >= 0) {
      page.add("*").tab(3).line("the cell nearest to today");
    }
  }

  private static char symbol(int plan) {
    return plan < SYMBOLS.length() ? SYMBOLS.charAt(plan) : OTHER_PLANS;
  }

  private static Ink ink(int plan) {
    return INKS.get(plan % INKS.size());
  }

  @Override
  public ObjectNode json() {
    return SweepJson.of(diagram);
  }

  /** A row for each run of cells with one plan. */
  @Override
  public List<List<String>> csv() {
    Ticks x = diagram.x();
    Ticks y = diagram.y();
    List<Fact> columns = Sweep.withError(diagram.by());
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Csv.withNames(
            List.of(y.axis().name(), x.axis().name() + " from", x.axis().name() + " to", "plan"),
            columns));
    for (int row = 0; row < y.size(); row++) {
      for (Diagram.Run run : diagram.rows().get(row)) {
        List<String> place =
            Csv.row(
                y.axis().value(y.at(row)),
                x.axis().value(x.at(run.first())),
                x.axis().value(x.at(run.last())),
                run.plan());
        rows.add(Csv.withFacts(place, columns, diagram.plans().get(run.plan())));
      }
    }
    return rows;
  }

  @Override
  public Report report() {
    return new DiagramReport(simulation, diagram);
  }

  @Override
  public List<Warning> warnings() {
    return simulation.explain().warnings();
  }

  @Override
  public boolean failed() {
    return diagram.plans().stream().allMatch(FactText::isRejected);
  }
}

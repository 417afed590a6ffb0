package io.plansim.internal.whatif.sweep;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.PlanNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A plan diagram: the plan at each crossing of two axes' ticks. Every cell is exact, though few are
 * planned: a row is walked like a sweep, and rows between two equal ones are equal too.
 *
 * @param plans the distinct facts, in the order in which rising rows meet them
 * @param rows one for each tick of {@code y}; its runs cover the ticks of {@code x}
 */
public record Diagram(
    Ticks x, Ticks y, List<Fact> by, List<Map<String, Object>> plans, List<List<Run>> rows) {
  public static final Limit TICKS = new Limit("cells along one side of a plan diagram", 2000);
  public static final Limit PLANS =
      new Limit("plans in one plan diagram; narrow the ranges, or draw fewer facts", 20_000);

  /** The cells of a row, from {@code first} to {@code last} inclusive, that have one plan. */
  public record Run(int first, int last, int plan) {}

  /** Reads a range as {@code --vary} gives it. With no ends, it is framed around its flips. */
  public static Range range(String text, Simulation simulation) {
    Range range = Range.parse(text, simulation);
    return text.contains("=") ? range : Ticks.framed(simulation, range);
  }

  public static Diagram of(
      Simulation simulation, Range x, Range y, int columns, int rows, List<Fact> by) {
    if (x.axis().equals(y.axis())) {
      throw new InputException("a plan diagram needs two axes, but both are " + x.axis().name());
    }
    if (Math.min(columns, rows) < 2) {
      throw new InputException("a plan diagram needs at least 2 cells along each side");
    }
    TICKS.check(Math.max(columns, rows));
    return new DiagramPainter(simulation, by, Ticks.across(x, columns), Ticks.across(y, rows))
        .paint();
  }

  /** The place in {@link #plans} of one cell's plan. */
  public int planAt(int column, int row) {
    for (Run run : rows.get(row)) {
      if (column <= run.last()) {
        return run.plan();
      }
    }
    throw new IndexOutOfBoundsException(column);
  }

  /** A name in plain words for each of its {@link #plans}. */
  public List<String> names(Simulation simulation) {
    Cursor cursor = new Cursor(simulation, by);
    List<Plan> explained = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      for (Run run : rows.get(row)) {
        if (run.plan() == explained.size()) {
          explained.add(
              cursor.move(y.axis(), y.at(row)).move(x.axis(), x.at(run.first())).explain());
        }
      }
    }
    return PlanNames.of(explained, by);
  }
}

package io.plansim.internal.answer;

import io.plansim.internal.api.Bridge;
import io.plansim.internal.input.InputException;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.PlanCost;
import io.plansim.internal.whatif.sweep.Diagram;
import io.plansim.internal.whatif.sweep.Levers;
import io.plansim.internal.whatif.sweep.Sweep;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The what-if commands without their flags, so that the workbench gives the very same answers. */
public final class Answers {
  private static final Pattern CELLS = Pattern.compile("(\\d{1,9})\\s*[xX×]\\s*(\\d{1,9})");

  private Answers() {}

  public static Answer diff(Query before, Query after) {
    return DiffAnswer.of(before, after, PlanCost.defaultProfile(before.engine()));
  }

  public static Answer headroom(Query query, double reach, double monthlyGrowth) {
    return HeadroomAnswer.of(query, reach, monthlyGrowth);
  }

  public static Answer advice(Query query, List<String> wants, OptionalLong memoryCap) {
    return AdviceAnswer.of(query, wants, memoryCap, PlanCost.defaultProfile(query.engine()));
  }

  /** The size of a plan diagram: a character for each cell, or about two pixels. */
  public static String usualCells(Format format) {
    return format.isForTheEye() ? "260x220" : "64x20";
  }

  /** The settings that matter, the regions of one axis, or the plan diagram of two. */
  public static Answer sweep(Query query, List<String> axes, List<String> facts, String cells) {
    if (axes.size() > 2) {
      throw new InputException("--vary goes once for a sweep, or twice for a plan diagram");
    }
    String[] by = facts.toArray(String[]::new);
    Simulation simulation = Simulation.of(query);
    if (axes.isEmpty()) {
      return new LeversAnswer(
          simulation, Levers.of(simulation, Sweep.factsNamed(facts, query.engine())));
    }
    if (axes.size() == 1) {
      return new SweepAnswer(
          simulation,
          Bridge.answer(Sweep.class, () -> Bridge.publish(simulation).sweep(axes.get(0), by)));
    }
    Matcher size = CELLS.matcher(cells.strip());
    if (!size.matches()) {
      throw new InputException("--cells takes COLUMNSxROWS, such as 200x100, not '" + cells + "'");
    }
    int columns = Integer.parseInt(size.group(1));
    int rows = Integer.parseInt(size.group(2));
    return new DiagramAnswer(
        simulation,
        Bridge.answer(
            Diagram.class,
            () -> Bridge.publish(simulation).diagram(axes.get(0), axes.get(1), columns, rows, by)));
  }
}

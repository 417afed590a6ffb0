package io.plansim.internal.cli.whatif;

import io.plansim.internal.cli.Terminal;
import io.plansim.internal.engine.Fact;
import io.plansim.internal.input.InputException;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.text.Page;
import io.plansim.internal.whatif.sweep.Diagram;
import io.plansim.internal.whatif.sweep.Levers;
import io.plansim.internal.whatif.sweep.Range;
import io.plansim.internal.whatif.sweep.Sweep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code plansim sweep}. */
@Command(
    name = "sweep",
    description =
        "Find the exact values of a setting, or sizes of a table, at which the plan flips.",
    footer = {
      "  plansim sweep examples/revenue.yaml                     (the settings that matter)",
      "  plansim sweep examples/revenue.yaml --vary yt.MapJoinLimit",
      "  plansim sweep examples/revenue.yaml --vary yt.MapJoinLimit=1G..8G --by mapJoinShards",
      "  plansim sweep examples/revenue.yaml --vary scale:users=0.1x..10x --format csv",
      "  plansim sweep examples/revenue.yaml --vary yt.MapJoinLimit --vary scale:users"
    })
public final class SweepCommand extends WhatIfCommand<Answer> {
  private static final Pattern CELLS = Pattern.compile("(\\d{1,9})\\s*[xX×]\\s*(\\d{1,9})");

  @Option(
      names = "--vary",
      paramLabel = "NAME[=LO..HI]",
      description = "A setting, or scale:TABLE in bytes. Twice for a plan diagram.")
  private List<String> axes = new ArrayList<>();

  @Option(
      names = "--by",
      split = ",",
      paramLabel = "FACT",
      description = "The facts that tell plans apart; by default the strategies.")
  private List<String> facts = new ArrayList<>();

  @Option(
      names = "--cells",
      paramLabel = "COLUMNSxROWS",
      description = "The size of a plan diagram; by default 64x20.")
  private String cells = "64x20";

  public SweepCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Answer answer(Query query) {
    if (axes.size() > 2) {
      throw new InputException("--vary goes once for a sweep, or twice for a plan diagram");
    }
    List<Fact> by = Sweep.factsNamed(facts, query.engine());
    Simulation simulation = Simulation.of(query);
    if (axes.isEmpty()) {
      return new LeversAnswer(simulation, Levers.of(simulation, by));
    }
    if (axes.size() == 1) {
      return new SweepAnswer(
          simulation, Sweep.of(simulation, Range.parse(axes.get(0), simulation), by));
    }
    Matcher size = CELLS.matcher(cells.strip());
    if (!size.matches()) {
      throw new InputException("--cells takes COLUMNSxROWS, such as 200x100, not '" + cells + "'");
    }
    Range x = Diagram.range(axes.get(0), simulation);
    Range y = Diagram.range(axes.get(1), simulation);
    int columns = Integer.parseInt(size.group(1));
    return new DiagramAnswer(
        simulation, Diagram.of(simulation, x, y, columns, Integer.parseInt(size.group(2)), by));
  }

  @Override
  void summarise(Workload<Answer> workload, Page page) {
    switch (axes.size()) {
      case 0 -> LeversAnswer.summarise(answers(workload, LeversAnswer.class), page);
      case 1 -> SweepAnswer.summarise(answers(workload, SweepAnswer.class), page);
      default -> workload.writeEach(page);
    }
  }

  private static <T> Map<String, T> answers(Workload<Answer> workload, Class<T> type) {
    Map<String, T> byName = new LinkedHashMap<>();
    workload.entries().forEach(entry -> byName.put(entry.name(), type.cast(entry.answer())));
    return byName;
  }
}

package io.plansim.internal.answer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.input.Warning;
import io.plansim.internal.json.SweepJson;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Certainty;
import io.plansim.internal.report.Report;
import io.plansim.internal.report.SweepReport;
import io.plansim.internal.settings.SettingValue;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.text.FactText;
import io.plansim.internal.text.Ink;
import io.plansim.internal.text.Page;
import io.plansim.internal.whatif.Change;
import io.plansim.internal.whatif.CostChange;
import io.plansim.internal.whatif.PlanCost;
import io.plansim.internal.whatif.PlanDiff;
import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.SettingAxis;
import io.plansim.internal.whatif.sweep.Sweep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/** The regions of one axis. */
public record SweepAnswer(Simulation simulation, Sweep sweep) implements Answer {
  /** Past this many regions the causes would bury the list. */
  private static final int MOST_EXPLAINED = 20;

  @Override
  public void write(Page page) {
    Axis axis = sweep.range().axis();
    List<Sweep.Region> regions = sweep.regions();
    page.add(Ink.BOLD, axis.shortName()).add(axis.unit().isEmpty() ? "" : ", in " + axis.unit());
    page.add(": " + Units.count(regions.size(), "region"));
    page.line(" by " + Words.by(sweep.by(), simulation.query().engine()) + "; now " + now()).end();

    Set<String> telling =
        FactText.telling(regions.stream().flatMap(region -> region.plans().stream()).toList());
    int toColumn = 4 + Math.max("from".length(), width(Sweep.Region::from));
    int planColumn = toColumn + 2 + Math.max("to".length(), width(Sweep.Region::to));
    page.tab(2)
        .add(Ink.BOLD, "from")
        .tab(toColumn)
        .add(Ink.BOLD, "to")
        .tab(planColumn)
        .line(Ink.BOLD, "plan");
    for (Sweep.Region region : regions) {
      page.add(sweep.isCurrent(region) ? "*" : "").tab(2).add(axis.phrase(region.from()));
      page.tab(toColumn).add(axis.phrase(region.to()));
      if (region.isUnstable()) {
        page.tab(planColumn).line(Ink.CAUTION, "unstable: rounding picks one of these plans");
        region
            .plans()
            .forEach(plan -> page.tab(6).line(Ink.ACCENT, FactText.ofPlan(plan, telling)));
        continue;
      }
      page.tab(planColumn).line(Ink.ACCENT, FactText.ofPlan(region.facts(), telling));
      if (regions.size() <= MOST_EXPLAINED && region.from() > sweep.range().from()) {
        causes(region).forEach(cause -> page.tab(6).line(Ink.DIM, cause));
      }
    }
  }

  private String now() {
    Axis axis = sweep.range().axis();
    if (axis instanceof SettingAxis knob) {
      SettingValue value = simulation.settings().value(knob.setting());
      return value.isSet() ? value.text() + " (" + value.origin() + ")" : "unset";
    }
    return axis.phrase(sweep.current().orElseThrow());
  }

  private int width(ToLongFunction<Sweep.Region> end) {
    return sweep.regions().stream()
        .mapToInt(region -> sweep.range().axis().phrase(end.applyAsLong(region)).length())
        .max()
        .orElseThrow();
  }

  private List<String> causes(Sweep.Region region) {
    PlanDiff diff = sweep.entering(region, simulation);
    if (diff.newRefusal().isPresent()) {
      return List.of(diff.newRefusal().get().message());
    }
    return diff.strategyChanges().stream()
        .filter(Change::isFlip)
        .map(change -> change.name() + ": " + change.outcome() + certainty(change))
        .toList();
  }

  private static String certainty(Change change) {
    return change.certainty() == Certainty.EXACT ? "" : " (" + change.certainty() + ")";
  }

  @Override
  public ObjectNode json() {
    return SweepJson.of(sweep);
  }

  @Override
  public List<List<String>> csv() {
    Axis axis = sweep.range().axis();
    List<List<String>> rows = new ArrayList<>();
    rows.add(Csv.withNames(List.of("from", "to"), Sweep.withError(sweep.by())));
    for (Sweep.Region region : sweep.regions()) {
      List<String> ends = Csv.row(axis.value(region.from()), axis.value(region.to()));
      rows.add(Csv.withFacts(ends, Sweep.withError(sweep.by()), region.facts()));
    }
    return rows;
  }

  @Override
  public Report report() {
    return new SweepReport(simulation, sweep);
  }

  @Override
  public List<Warning> warnings() {
    return simulation.explain().warnings();
  }

  @Override
  public boolean failed() {
    return sweep.regions().stream().allMatch(region -> FactText.isRejected(region.facts()));
  }

  /** Every query's flips on one scale, each with what crossing it upwards does to the cost. */
  public static void summarise(Map<String, SweepAnswer> answers, Page page) {
    record Flip(double at, List<String> row) {}
    List<Flip> flips = new ArrayList<>();
    List<String> steady = new ArrayList<>();
    answers.forEach(
        (name, answer) -> {
          List<Sweep.Region> regions = answer.sweep().regions();
          if (regions.size() == 1) {
            steady.add(name);
          }
          for (Sweep.Region region : regions.subList(1, regions.size())) {
            flips.add(
                new Flip(
                    answer.sweep().range().axis().magnitude(region.from()),
                    answer.row(name, region)));
          }
        });
    flips.sort(Comparator.comparingDouble(Flip::at));
    page.line(
        Ink.BOLD,
        Units.count(flips.size(), "flip")
            + " in "
            + (answers.size() - steady.size())
            + " of "
            + Words.queries(answers.size()));
    if (!flips.isEmpty()) {
      page.end()
          .table(
              List.of("from", "query", "going up", "what changes"),
              flips.stream().map(Flip::row).toList());
      page.end()
          .line(
              Ink.DIM,
              "Whether a flip helps or hurts is modelled, on the engine's default profile.");
    }
    if (!steady.isEmpty()) {
      page.line("No flip: " + Words.few(steady));
    }
  }

  private List<String> row(String name, Sweep.Region region) {
    PlanDiff diff = sweep.entering(region, simulation);
    CostChange cost = CostChange.of(diff, PlanCost.defaultProfile(simulation.query().engine()));
    return List.of(
        sweep.range().axis().phrase(region.from()),
        name,
        cost.verdict().toString(),
        Words.brief(diff.headlines(sweep.by())));
  }
}

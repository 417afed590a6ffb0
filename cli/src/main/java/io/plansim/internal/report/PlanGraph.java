package io.plansim.internal.report;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.catalog.TableGroup;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.plan.Step;
import io.plansim.internal.whatif.CostLine;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;

/**
 * A plan as boxes and arrows. A table has a box for each step that reads it, which keeps arrows
 * short.
 *
 * @param tables their boxes are numbered after those of the steps, which count from 0
 */
record PlanGraph(List<Step> steps, List<TableBox> tables, List<Arrow> arrows) {
  private static final int MOST_APART = 4;

  /** {@code bytes} is empty for a name that the catalog does not know. */
  record TableBox(String name, int count, OptionalLong bytes) {
    String size() {
      return bytes.isEmpty()
          ? ""
          : (count > 1 ? Units.count(count, "table") + ", " : "")
              + Units.bytes((double) bytes.getAsLong());
    }
  }

  /** One that only {@code waits} carries no data. */
  record Arrow(int from, int to, long bytes, boolean waits) {}

  static PlanGraph of(Plan plan, Sizes sizes) {
    List<Step> steps = plan.steps();
    List<TableBox> tables = new ArrayList<>();
    List<Arrow> arrows = new ArrayList<>();
    for (Step step : steps) {
      int box = step.id() - 1;
      step.inputs()
          .forEach(id -> arrows.add(new Arrow(id - 1, box, steps.get(id - 1).bytes(), false)));
      step.waitsFor().stream()
          .filter(id -> !step.inputs().contains(id))
          .forEach(id -> arrows.add(new Arrow(id - 1, box, 0, true)));
      for (TableBox table : tablesOf(step, sizes)) {
        arrows.add(new Arrow(steps.size() + tables.size(), box, table.bytes().orElse(0), false));
        tables.add(table);
      }
    }
    return new PlanGraph(steps, tables, arrows);
  }

  /** A range of many tables is one box. */
  private static List<TableBox> tablesOf(Step step, Sizes sizes) {
    List<Table> tables =
        step.tables().stream()
            .flatMap(name -> sizes.catalog().meantBy(name).stream())
            .distinct()
            .toList();
    List<String> names = step.tables();
    List<TableGroup> groups =
        TableGroup.among(tables, names.size() > MOST_APART ? List.of(tables) : List.of());
    if (groups.size() < tables.size() && groups.size() <= MOST_APART) {
      return groups.stream()
          .map(
              group ->
                  new TableBox(
                      group.name(), group.tables().size(), OptionalLong.of(sizes.bytes(group))))
          .toList();
    }
    return names.size() <= MOST_APART
        ? names.stream().map(name -> new TableBox(name, 1, bytes(List.of(name), sizes))).toList()
        : List.of(new TableBox(Units.count(names.size(), "table"), 1, bytes(names, sizes)));
  }

  private static OptionalLong bytes(List<String> names, Sizes sizes) {
    return names.stream()
        .flatMap(name -> sizes.catalog().meantBy(name).stream())
        .mapToLong(table -> sizes.table(table).bytes())
        .reduce(Saturating::add);
  }

  /** From 0 to 1, by the cube root, so that a thousandth of the most data still shows. */
  ToDoubleFunction<Arrow> weights() {
    double most = (double) Math.max(1, arrows.stream().mapToLong(Arrow::bytes).max().orElse(0));
    return arrow -> StrictMath.cbrt((double) Math.max(0, arrow.bytes()) / most);
  }

  /** Such as "94 jobs · 1.9G memory". */
  static String resources(Step step) {
    List<String> parts = new ArrayList<>();
    if (step.work().jobs() > 0) {
      parts.add(CostLine.JOBS.phrase((double) step.work().jobs()));
    }
    if (step.work().jobMemoryBytes() > 0) {
      parts.add(Units.bytes((double) step.work().jobMemoryBytes()) + " memory");
    }
    if (step.spills()) {
      parts.add("spills");
    }
    return String.join(" · ", parts);
  }

  static String output(Step step) {
    return Units.count((double) step.rows(), "row") + " · " + Units.bytes((double) step.bytes());
  }
}

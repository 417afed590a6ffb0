package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.number.Units;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.text.FactText;
import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.TableAxis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The plans of a sweep or a diagram, each with a letter, a colour and a few words. */
final class Legend {
  /** Each of these has its whole plan in a report. */
  static final int MOST_LISTED = 26;

  private static final double LINE = 16;

  /** One plan, and the values of the axes at some point that has it. */
  record Entry(Map<String, Object> facts, Map<Axis, Long> point) {}

  private final List<Entry> entries;
  private final List<List<String>> texts;
  private final double width;
  private final int today;

  /** {@code today} is the number of the present plan, or -1. */
  Legend(List<Entry> entries, int today, double width) {
    this.entries = entries;
    this.today = today;
    this.width = width;
    Set<String> telling = FactText.telling(entries.stream().map(Entry::facts).toList());
    texts = new ArrayList<>();
    for (Entry entry : entries.subList(0, Math.min(entries.size(), MOST_LISTED))) {
      String now = texts.size() == today ? "now: " : "";
      texts.add(Svg.wrap(now + FactText.ofPlan(entry.facts(), telling), 12, width - 44, 4));
    }
  }

  /** An axis's name, with the unit of its bare numbers. */
  static String title(Axis axis) {
    if (axis instanceof TableAxis) {
      return "size of " + axis.shortName();
    }
    return axis.shortName()
        + (axis.unit().isEmpty() || axis.unit().equals("bytes") ? "" : " (" + axis.unit() + ")");
  }

  /** Empty for a plan that is not listed. */
  static String letter(int plan) {
    return plan < MOST_LISTED ? Character.toString('A' + plan) : "";
  }

  /** Gives a shape a plan's colour, and lets a click on it choose that plan. */
  Markup paint(Markup shape, int plan) {
    boolean rejected = FactText.isRejected(entries.get(plan).facts());
    Html.shortcut(shape, "plan", plan);
    return rejected ? shape.classed("rejected") : Palette.paint(shape, plan);
  }

  /** Tells the workbench where a click on a shape leads. */
  static Markup leadingTo(Markup shape, Map<Axis, Long> point) {
    Map<String, String> values = new HashMap<>();
    point.forEach((axis, position) -> values.put(axis.name(), axis.text(position)));
    return Html.holding(shape, values);
  }

  double height() {
    return texts.stream().mapToDouble(Legend::height).sum()
        + (entries.size() > MOST_LISTED ? 2 * LINE : 0);
  }

  private static double height(List<String> lines) {
    return LINE * lines.size() + 10;
  }

  Markup draw(double x, double y) {
    Markup list = Svg.group("legend", x, y).with("role", "tablist").with("aria-label", "Plans");
    double top = 0;
    for (int plan = 0; plan < texts.size(); plan++) {
      List<String> lines = texts.get(plan);
      Markup row = Svg.group("row", 0, top);
      row.add(
          Svg.rect("lane", 0, 0, width, height(lines)).with("rx", 5),
          Svg.rect("region", 6, 4, 22, 18).with("rx", 4),
          Svg.text("letter.middle", 17, 17.5, letter(plan)));
      for (int line = 0; line < lines.size(); line++) {
        row.add(Svg.text("title", 36, 17 + LINE * line, lines.get(line)));
      }
      leadingTo(paint(row, plan), entries.get(plan).point());
      list.add(Html.chooser(row, "plan", plan, plan == firstToShow()));
      top += height(lines);
    }
    if (entries.size() > MOST_LISTED) {
      String more =
          Units.count(entries.size() - MOST_LISTED, "other plan") + "; --format json has them all";
      list.add(Svg.text("small", 6, top + LINE, more));
    }
    return list;
  }

  private int firstToShow() {
    return today >= 0 && today < MOST_LISTED ? today : 0;
  }

  /** The listed plans in full, of which the chosen one shows. */
  Markup plans(Query query) {
    Markup plans = fragment();
    for (int plan = 0; plan < texts.size(); plan++) {
      Query there = query;
      Set<String> values = new TreeSet<>();
      for (Map.Entry<Axis, Long> value : entries.get(plan).point().entrySet()) {
        there = value.getKey().holding(there, value.getValue());
        values.add(value.getKey().shortName() + " = " + value.getKey().phrase(value.getValue()));
      }
      Markup whole = PlanView.scope(PlanView.of(there).whole());
      Markup section =
          Html.section("Plan " + letter(plan), "At " + String.join(" and ", values) + ".", whole);
      plans.add(Html.panel(section, "plan", plan, plan == firstToShow()));
    }
    return plans;
  }
}

package io.plansim.internal.report;

import io.plansim.internal.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Hues for strategies and plans. The style sheet turns a hue into light or dark colours. */
final class Palette {
  /** None is red, which marks a rejection. */
  private static final List<Integer> HUES = List.of(255, 150, 60, 305, 195, 105, 345);

  private static final int GOLDEN_ANGLE = 137;

  /** When the hues run out, they come round again turned a little, and lighter or darker. */
  private static final int TURN = 8;

  private static final List<Double> SHADES = List.of(0.0, -0.13, 0.1, -0.07);

  private final Map<String, Integer> hues = new HashMap<>();

  /** A name keeps its hue from plan to plan, unless another name in the same picture has it. */
  Palette(List<Plan> plans) {
    Set<String> strategies = new TreeSet<>();
    plans.forEach(plan -> plan.steps().forEach(step -> strategies.add(step.strategy())));
    strategies.remove("");
    for (String strategy : strategies) {
      int place = Math.floorMod(strategy.hashCode() + 2, HUES.size());
      while (hues.containsValue(hue(place)) && hues.size() < HUES.size()) {
        place = (place + 1) % HUES.size();
      }
      hues.put(strategy, hue(hues.size() < HUES.size() ? place : hues.size()));
    }
  }

  /** Grey for a name that is no step's strategy. */
  Markup paint(Markup element, String strategy) {
    Integer hue = hues.get(strategy);
    return hue == null ? element.classed("grey") : tinted(element, hue);
  }

  /** A pale colour as Graphviz spells it. */
  String forDot(String strategy) {
    Integer hue = hues.get(strategy);
    // HSV names a colour some 35 degrees before OKLCH does.
    return hue == null
        ? "gray95"
        : String.format(Locale.ROOT, "%.3f 0.25 1.0", Math.floorMod(hue - 35, 360) / 360.0);
  }

  /** For the plans of a sweep, which are told apart by number. */
  static Markup paint(Markup element, int number) {
    int round = number / HUES.size();
    String style =
        "--hue:"
            + (HUES.get(number % HUES.size()) + TURN * round)
            + ";--shade:"
            + SHADES.get(round % SHADES.size());
    return element.classed("tinted").with("style", style);
  }

  private static Markup tinted(Markup element, int hue) {
    return element.classed("tinted").with("style", "--hue:" + hue);
  }

  private static int hue(int number) {
    return number < HUES.size() ? HUES.get(number) : number * GOLDEN_ANGLE % 360;
  }
}

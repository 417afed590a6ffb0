package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.number.Units;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One question's answers for a directory of scenarios.
 *
 * @param summary as the text form gives it
 * @param reports by scenario; only the first few are asked for
 */
public record WorkloadReport(String summary, Map<String, Supplier<Report>> reports)
    implements Report {
  private static final int MOST_SHOWN = 50;

  @Override
  public String title() {
    return Units.count(reports.size(), "scenario");
  }

  @Override
  public Markup overview() {
    return el("pre.summary", summary);
  }

  @Override
  public Markup details() {
    Markup entries =
        fragment()
            .each(reports.entrySet().stream().limit(MOST_SHOWN).toList(), WorkloadReport::entry);
    return entries.add(
        Html.note(reports.size() > MOST_SHOWN ? "The first " + MOST_SHOWN + " are shown." : ""));
  }

  private static Markup entry(Map.Entry<String, Supplier<Report>> scenario) {
    return el("details.entry")
        .add(el("summary", scenario.getKey()), scenario.getValue().get().overview());
  }
}

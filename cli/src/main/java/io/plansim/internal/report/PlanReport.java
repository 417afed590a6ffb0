package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;

import io.plansim.internal.simulate.Query;
import io.plansim.internal.text.FactText;
import io.plansim.internal.whatif.Forecast;
import java.util.List;
import java.util.Set;

/** One plan and why. */
public record PlanReport(Query query, Forecast forecast) implements Report {
  @Override
  public String title() {
    return "Plan on " + forecast.plan().engine() + " (" + forecast.plan().version() + ")";
  }

  @Override
  public Markup overview() {
    PlanView view = view();
    return PlanView.scope(view.whole(), view.timeline(), view.thresholds(), facts());
  }

  private Markup facts() {
    return Html.section(
        "Facts",
        "",
        Html.table(
            List.of("Fact", "Value"),
            forecast.plan().facts().entrySet().stream()
                .map(
                    fact ->
                        el("tr")
                            .add(el("td", fact.getKey()), el("td", FactText.of(fact.getValue()))))
                .toList()));
  }

  @Override
  public Markup svg() {
    return new Gallery().add(view().caption(), view().picture(), Set.of()).svg();
  }

  @Override
  public String dot() {
    return view().dot().toString();
  }

  private PlanView view() {
    return new PlanView(query, forecast);
  }
}

package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Alternative;
import io.plansim.internal.plan.Decision;
import io.plansim.internal.plan.Finding;
import io.plansim.internal.plan.Step;
import io.plansim.internal.text.Terms;
import io.plansim.internal.whatif.CostLine;
import io.plansim.internal.whatif.Forecast;
import io.plansim.internal.whatif.Odds;
import java.util.List;
import java.util.stream.Stream;

/**
 * A card for each step, with its decisions, their losers and their reasons. One shows at a time.
 */
record Inspector(Forecast forecast, Source script, Palette palette) {
  /** Stands for the decisions that belong to no step. */
  static final int WHOLE_PLAN = 0;

  Markup html(int chosenStep) {
    Markup cards = el("aside.inspector").with("aria-label", "Reasons").with("tabindex", 0);
    List<Decision> overall = forecast.plan().overall();
    if (!overall.isEmpty()) {
      Markup card = el("article").add(el("h3", "The whole plan")).each(overall, this::decision);
      cards.add(Html.panel(card, "step", WHOLE_PLAN, chosenStep == WHOLE_PLAN));
    }
    return cards.each(
        forecast.plan().steps(),
        step -> Html.panel(card(step), "step", step.id(), step.id() == chosenStep));
  }

  private Markup card(Step step) {
    Markup card =
        el("article")
            .add(el("h3").add(el("span.id", Integer.toString(step.id()))).text(step.operation()));
    Stream.concat(Stream.of(step.position()), step.decisions().stream().map(Decision::position))
        .filter(place -> place != null && place.source().name().equals(script.name()))
        .findFirst()
        .ifPresent(place -> card.with("data-start", place.start()).with("data-end", place.end()));
    Position position = step.position();
    card.add(el("p", step.title() + (position == null ? "" : " (" + position.lineInWords() + ")")));
    card.add(Html.note(String.join(", ", step.details())));
    card.each(step.decisions(), this::decision).add(figures(step));
    if (!step.spec().isEmpty()) {
      Markup spec =
          el("ul.spec")
              .each(
                  step.spec().entrySet(),
                  option -> el("li", option.getKey() + " = " + option.getValue()));
      card.add(el("details").add(el("summary", "Spec"), spec));
    }
    return card;
  }

  private Markup figures(Step step) {
    Markup figures = el("dl.figures");
    figures.add(
        Html.figure("rows out", Units.count((double) step.rows())),
        Html.figure("bytes out", Units.bytes((double) step.bytes())));
    for (CostLine line : CostLine.values()) {
      if (!line.isModelled() && line.quantity(step.work()) > 0) {
        figures.add(Html.figure(line.label(), line.text((double) line.quantity(step.work()))));
      }
    }
    double seconds = forecast.cost().schedule().steps().get(step.id() - 1).seconds();
    return figures.add(Html.figure("time (model)", Units.duration(seconds)));
  }

  private Markup decision(Decision decision) {
    Markup section = el("section.decision");
    section.add(
        el("h4")
            .add(el("span", decision.kind().name() + " " + decision.subject()))
            .add(palette.paint(el("span.chip", decision.choice()), decision.choice()))
            .add(Html.badge(decision.certainty())),
        Html.note(
            Terms.of(forecast.plan())
                .term(decision)
                .map(term -> term.explanation() + ".")
                .orElse("")),
        findings(decision.premises()));
    for (Alternative option : decision.alternatives()) {
      // The winning strategy may have failed on one side before it held on the other.
      if (option.won() || !option.name().equals(decision.choice())) {
        section.add(option.won() ? winner(option) : loser(option));
      }
    }
    section.each(
        decision.caveats(),
        caveat ->
            el("p.caveat." + caveat.certainty(), caveat.certainty() + ": " + caveat.reason()));
    Odds odds = forecast.odds().get(decision.key());
    return odds == null ? section : section.add(el("p.caveat.estimated", "odds: " + odds.text()));
  }

  private static Markup winner(Alternative option) {
    return el("div.option.won").add(el("b", option.name()), findings(option.findings()));
  }

  private static Markup loser(Alternative option) {
    return el("div.option.lost")
        .add(el("b", "not " + option.name()), findings(option.decisive().stream().toList()));
  }

  private static Markup findings(List<Finding> findings) {
    return findings.isEmpty() ? fragment() : el("ul").each(findings, Inspector::finding);
  }

  private static Markup finding(Finding finding) {
    Markup item = el("li", finding.text());
    if (finding instanceof Finding.Compared compared) {
      item.add(new Distance(compared).gauge());
    } else if (finding instanceof Finding.Checked checked && !checked.cure().isEmpty()) {
      item.add(el("span.cure", "cure: " + checked.cure()));
    }
    return item;
  }
}

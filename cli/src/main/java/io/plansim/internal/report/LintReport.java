package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.number.Units;
import io.plansim.internal.whatif.lint.Lint;

/** What is wrong with a query's settings. */
public record LintReport(Lint lint) implements Report {
  @Override
  public String title() {
    return "Lint";
  }

  @Override
  public Markup overview() {
    return fragment(el("p.headline", Units.count(lint.findings().size(), "finding")))
        .each(lint.findings(), LintReport::notice);
  }

  private static Markup notice(Lint.Note note) {
    String style =
        switch (note.severity()) {
          case ERROR -> "bad";
          case WARNING -> "caution";
          case NOTE -> "";
        };
    return el("p.notice")
        .classed(style)
        .add(el("b", note.severity() + ": "))
        .text(note.asWarning().toString());
  }
}

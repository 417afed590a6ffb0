package io.plansim.internal.answer;

import io.plansim.internal.report.Report;
import io.plansim.internal.report.Standalone;
import io.plansim.internal.report.Subject;
import java.util.Locale;

/** What {@code --format} takes. */
public enum Format {
  TEXT,
  JSON,
  CSV,
  HTML,
  SVG,
  DOT,
  SH,
  MARKDOWN;

  /** Whether it is made from a report. */
  public boolean isForTheEye() {
    return this == HTML || this == SVG || this == DOT;
  }

  /** A report as a file of this format. */
  public String of(Report report, Subject subject) {
    return switch (this) {
      case SVG -> Standalone.svg(report);
      case DOT -> report.dot();
      default -> Standalone.html(report, subject);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

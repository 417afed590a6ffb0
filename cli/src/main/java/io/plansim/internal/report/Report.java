package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.input.InputException;

/** What a command has found, for the eye. {@link Standalone} makes files of it. */
public interface Report {
  /** Such as "Plan diagram". */
  String title();

  /** The answer itself. */
  Markup overview();

  /** The answer for a panel of the workbench, which shows the plan itself beside or under it. */
  default Markup panel() {
    return overview();
  }

  /** What stands under the overview in a file, such as the plans that it speaks of. */
  default Markup details() {
    return fragment();
  }

  default Markup svg() {
    throw new InputException("this answer is not one picture; use --format html");
  }

  default String dot() {
    throw new InputException("this answer is not a graph; use --format html");
  }
}

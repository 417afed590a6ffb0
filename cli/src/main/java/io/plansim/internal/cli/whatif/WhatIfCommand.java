package io.plansim.internal.cli.whatif;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.answer.Answer;
import io.plansim.internal.answer.Csv;
import io.plansim.internal.answer.Format;
import io.plansim.internal.answer.Workload;
import io.plansim.internal.cli.options.ExitStatus;
import io.plansim.internal.cli.options.OutputOptions;
import io.plansim.internal.cli.options.PlanOptions;
import io.plansim.internal.cli.options.StatusLine;
import io.plansim.internal.cli.options.Terminal;
import io.plansim.internal.report.Report;
import io.plansim.internal.report.Subject;
import io.plansim.internal.report.WorkloadReport;
import io.plansim.internal.scenario.Scenario;
import io.plansim.internal.scenario.ScenarioFiles;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.text.Page;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;

/**
 * What the what-if commands share: one query or a directory in, and the answer out in any format.
 */
abstract class WhatIfCommand<A extends Answer> implements Callable<Integer> {
  private final Terminal terminal;
  @Mixin final PlanOptions input;
  @Mixin final OutputOptions output;

  /** {@code more} are the formats that it has besides text, JSON, CSV and HTML. */
  WhatIfCommand(Terminal terminal, Format... more) {
    this.terminal = terminal;
    input = new PlanOptions(terminal);
    Stream<Format> common = Stream.of(Format.TEXT, Format.JSON, Format.CSV, Format.HTML);
    output =
        new OutputOptions(terminal, Stream.concat(common, Stream.of(more)).toArray(Format[]::new));
  }

  abstract A answer(Query query);

  /** The text for a directory: what matters across its queries. */
  abstract void summarise(Workload<A> workload, Page page);

  /** The question that each scenario of a directory is asked, on any thread. */
  Function<Scenario, A> question() {
    return scenario -> answer(scenario.query());
  }

  ObjectNode json(Workload<A> workload) {
    return workload.json();
  }

  /** Only for a command that offers the format. */
  String markdown(Workload<A> workload) {
    throw new UnsupportedOperationException();
  }

  String markdown(A answer) {
    throw new UnsupportedOperationException();
  }

  /**
   * Whether success says that all is well, so that a script that cannot be planned must end in
   * failure.
   */
  boolean vouchesForEveryScript() {
    return false;
  }

  @Override
  public Integer call() {
    Format format = output.format();
    return input.isWorkload() ? answerAll(format) : answerOne(format);
  }

  private int answerOne(Format format) {
    Query query = input.query();
    A answer = answer(query);
    if (format == Format.JSON) {
      output.write(answer.jsonWithWarnings());
    } else {
      if (format == Format.MARKDOWN) {
        output.write(markdown(answer));
      } else {
        write(format, answer::csv, answer::write, answer::report, List.of(query));
      }
      terminal.warn(answer.warnings());
    }
    return answer.failed() ? ExitStatus.FAILED : ExitStatus.DONE;
  }

  private int answerAll(Format format) {
    PlanOptions.Loaded loaded = input.workload();
    Workload<A> workload;
    try (StatusLine status = new StatusLine(terminal)) {
      workload = Workload.of(loaded.scenarios(), loaded.unreadable(), question(), status::show);
    }
    if (format == Format.JSON) {
      output.write(json(workload));
    } else if (format == Format.MARKDOWN) {
      output.write(markdown(workload));
    } else {
      write(
          format,
          workload::csv,
          page -> summarise(workload, page),
          () -> report(workload),
          workload.entries().stream().map(entry -> entry.scenario().query()).toList());
    }
    terminal.warn(workload.warnings());
    boolean scriptUnread =
        workload.skipped().keySet().stream()
            .map(loaded.scenarios()::get)
            .anyMatch(scenario -> scenario == null || ScenarioFiles.isScript(scenario.file()));
    if (scriptUnread && vouchesForEveryScript()) {
      return ExitStatus.BAD_INPUT;
    }
    return workload.entries().stream().anyMatch(entry -> entry.answer().failed())
        ? ExitStatus.FAILED
        : ExitStatus.DONE;
  }

  private Report report(Workload<A> workload) {
    Page summary = new Page(false);
    summarise(workload, summary);
    Map<String, Supplier<Report>> reports = new LinkedHashMap<>();
    workload.entries().forEach(entry -> reports.put(entry.name(), entry.answer()::report));
    return new WorkloadReport(summary.toString(), reports);
  }

  private void write(
      Format format,
      Supplier<List<List<String>>> csv,
      Consumer<Page> text,
      Supplier<Report> report,
      List<Query> queries) {
    if (format == Format.CSV) {
      output.write(Csv.of(csv.get()));
    } else if (format.isForTheEye()) {
      output.write(report.get(), Subject.of(input.input().toString(), queries));
    } else {
      Page page = output.page();
      text.accept(page);
      output.write(page);
    }
  }
}

package io.plansim.internal.cli.whatif;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.cli.ExitStatus;
import io.plansim.internal.cli.Format;
import io.plansim.internal.cli.OutputOptions;
import io.plansim.internal.cli.PlanOptions;
import io.plansim.internal.cli.Terminal;
import io.plansim.internal.json.Json;
import io.plansim.internal.json.PlanJson;
import io.plansim.internal.scenario.Scenario;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.text.Page;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;

/** What the what-if commands share: one query or a directory in, and text, JSON or CSV out. */
abstract class WhatIfCommand<A extends Answer> implements Callable<Integer> {
  private final Terminal terminal;
  @Mixin final PlanOptions input;
  @Mixin private final OutputOptions output;

  WhatIfCommand(Terminal terminal) {
    this.terminal = terminal;
    input = new PlanOptions(terminal);
    output = new OutputOptions(terminal, Format.TEXT, Format.JSON, Format.CSV);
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

  @Override
  public Integer call() {
    Format format = output.format();
    boolean failed = input.isWorkload() ? answerAll(format) : answerOne(format);
    return failed ? ExitStatus.FAILED : ExitStatus.DONE;
  }

  private boolean answerOne(Format format) {
    A answer = answer(input.query());
    if (format == Format.JSON) {
      output.write(
          answer
              .json()
              .<ObjectNode>set("warnings", Json.array(answer.warnings(), PlanJson::warning)));
    } else {
      write(format, answer::csv, answer::write);
      terminal.warn(answer.warnings());
    }
    return answer.failed();
  }

  private boolean answerAll(Format format) {
    Workload<A> workload = Workload.of(input.input(), input.workload(), question(), terminal);
    if (format == Format.JSON) {
      output.write(json(workload));
    } else {
      write(format, workload::csv, page -> summarise(workload, page));
    }
    terminal.warn(workload.warnings());
    return workload.entries().stream().anyMatch(entry -> entry.answer().failed());
  }

  private void write(Format format, Supplier<List<List<String>>> csv, Consumer<Page> text) {
    if (format == Format.CSV) {
      output.write(Csv.of(csv.get()));
    } else {
      Page page = output.page();
      text.accept(page);
      output.write(page);
    }
  }
}

package io.plansim.internal.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.answer.Format;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.cli.options.ExitStatus;
import io.plansim.internal.cli.options.OutputOptions;
import io.plansim.internal.cli.options.PlanOptions;
import io.plansim.internal.cli.options.Terminal;
import io.plansim.internal.engine.Rejection;
import io.plansim.internal.engine.TableListing;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Warning;
import io.plansim.internal.json.Json;
import io.plansim.internal.json.PlanJson;
import io.plansim.internal.settings.Session;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.text.Ink;
import io.plansim.internal.text.Page;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "tables",
    description =
        "List the tables that a script reads, and the commands that fetch their statistics.",
    footer = {
      "  plansim tables nightly.sql --engine yql --param day=2025-06-01",
      "  plansim tables nightly.sql --engine yql --format sh -o fetch.sh"
    })
final class TablesCommand implements Callable<Integer> {
  private final Terminal terminal;
  @Mixin private final PlanOptions input;
  @Mixin private final OutputOptions output;

  TablesCommand(Terminal terminal) {
    this.terminal = terminal;
    input = new PlanOptions(terminal);
    output = new OutputOptions(terminal, Format.TEXT, Format.JSON, Format.SH);
  }

  @Override
  public Integer call() {
    Format format = output.format();
    Query query = input.queryOver(null).withSizes(Sizes.of(Catalog.EMPTY));
    Session session = new Session(query.engine().settings().defaults(query.defaults()));
    write(format, list(query, session), session.warnings());
    return ExitStatus.DONE;
  }

  private void write(Format format, TableListing listing, List<Warning> warnings) {
    if (format == Format.JSON) {
      ObjectNode json = Json.object();
      json.set("tables", Json.of(listing.tables()));
      json.set("commands", Json.of(listing.commands()));
      json.set("warnings", Json.array(warnings, PlanJson::warning));
      output.write(json);
      return;
    }
    output.write(format == Format.SH ? script(listing) : text(listing).toString());
    terminal.warn(warnings);
  }

  /** It only collects, since the machine with the client may have no plansim. */
  private static String script(TableListing listing) {
    if (listing.commands().isEmpty()) {
      throw new InputException(
          "there is nothing to fetch; docs/statistics.md shows how this engine's statistics are got");
    }
    StringBuilder script = new StringBuilder("#!/bin/sh\n");
    for (String command : listing.commands()) {
      boolean imports = command.startsWith("plansim import ");
      script.append(imports ? "echo 'Now run: " + command + "' >&2" : command).append('\n');
    }
    return script.toString();
  }

  private static TableListing list(Query query, Session session) {
    try {
      return query.engine().tables(query.request(), session);
    } catch (Rejection e) {
      throw new InputException(e.refusal().position(), e.refusal().message(), e);
    }
  }

  private Page text(TableListing listing) {
    Page page = output.page();
    listing.tables().forEach(table -> page.verbatim(Ink.PLAIN, table).end());
    if (listing.tables().isEmpty()) {
      page.line("The script reads no table.");
    } else if (!listing.commands().isEmpty()) {
      page.end().line(Ink.BOLD, "To collect their statistics:");
      listing.commands().stream()
          .flatMap(String::lines)
          .forEach(line -> page.verbatim(Ink.PLAIN, line).end());
    }
    return page;
  }
}

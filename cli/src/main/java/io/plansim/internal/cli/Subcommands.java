package io.plansim.internal.cli;

import io.plansim.internal.cli.options.Terminal;
import io.plansim.internal.cli.whatif.AdviseCommand;
import io.plansim.internal.cli.whatif.CalibrateCommand;
import io.plansim.internal.cli.whatif.DiffCommand;
import io.plansim.internal.cli.whatif.HeadroomCommand;
import io.plansim.internal.cli.whatif.LintCommand;
import io.plansim.internal.cli.whatif.SweepCommand;
import io.plansim.internal.cli.whatif.TuneCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Every subcommand, in the order that the help lists them. */
final class Subcommands {
  private Subcommands() {}

  /** Only the one named, if it is known: reading a command's options costs start-up time. */
  static List<Object> needed(Terminal terminal, String name) {
    Map<String, Function<Terminal, Object>> all = new LinkedHashMap<>();
    all.put("explain", ExplainCommand::new);
    all.put("diff", DiffCommand::new);
    all.put("sweep", SweepCommand::new);
    all.put("headroom", HeadroomCommand::new);
    all.put("advise", AdviseCommand::new);
    all.put("tune", TuneCommand::new);
    all.put("lint", LintCommand::new);
    all.put("init", InitCommand::new);
    all.put("check", CheckCommand::new);
    all.put("facts", FactsCommand::new);
    all.put("tables", TablesCommand::new);
    all.put("settings", SettingsCommand::new);
    all.put("import", ImportCommand::new);
    all.put("verify", VerifyCommand::new);
    all.put("calibrate", CalibrateCommand::new);
    all.put("serve", ServeCommand::new);
    all.put("completion", CompletionCommand::new);
    Function<Terminal, Object> one = all.get(name);
    return one != null
        ? List.of(one.apply(terminal))
        : all.values().stream().map(command -> command.apply(terminal)).toList();
  }
}

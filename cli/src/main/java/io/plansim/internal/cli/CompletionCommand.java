package io.plansim.internal.cli;

import io.plansim.internal.cli.options.ExitStatus;
import io.plansim.internal.cli.options.Terminal;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print the completion script for bash and zsh.",
    footer = "  source <(plansim completion)")
final class CompletionCommand implements Callable<Integer> {
  private final Terminal terminal;

  CompletionCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    terminal.out().print(AutoComplete.bash("plansim", Main.commandLine(terminal, "")));
    return ExitStatus.DONE;
  }
}

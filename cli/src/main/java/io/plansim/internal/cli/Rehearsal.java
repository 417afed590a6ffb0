package io.plansim.internal.cli;

import io.plansim.internal.cli.options.Terminal;
import io.plansim.internal.document.DocumentWriter;
import io.plansim.internal.scenario.Scenario;
import io.plansim.internal.scenario.ScenarioWriter;
import io.plansim.internal.serve.Examples;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the usual commands once, so that the start script learns which classes to archive. */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Terminal silent = new Terminal(InputStream.nullInputStream(), nowhere, nowhere, false, false);
    Path file = Files.createTempFile("plansim", ".yaml");
    try {
      for (Scenario example : Examples.ofEachEngine()) {
        var tables = example.query().sizes().catalog().tables();
        Files.writeString(
            file, DocumentWriter.yaml(ScenarioWriter.document(example.query(), tables)));
        Main.run(silent, "explain", file.toString());
        Main.run(silent, "explain", file.toString(), "--format", "json", "--scale", "2");
      }
      Main.run(silent, "lint", file.toString());
      Main.run(Terminal.system(), "--version");
    } finally {
      Files.delete(file);
    }
  }
}

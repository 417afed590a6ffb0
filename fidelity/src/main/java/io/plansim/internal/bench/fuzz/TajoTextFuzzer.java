package io.plansim.internal.bench.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plansim.internal.engine.Engine;
import io.plansim.internal.importer.ImportKind;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.simulate.Engines;
import java.util.List;
import java.util.Map;

/** The texts of Tajo's: descriptions of tables, printed plans and files of settings. */
public final class TajoTextFuzzer {
  private static final Engine TAJO = Engines.named("tajo");

  private TajoTextFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    Imported.readsBack(ImportKind.TAJO, data);
    Source text = Source.of("fuzz.txt", new String(data, UTF_8));
    mayRefuse(() -> TAJO.observedFacts(text, Map.of(), List.of()));
    mayRefuse(() -> TAJO.readSettings(text));
  }

  private static void mayRefuse(Runnable reader) {
    try {
      reader.run();
    } catch (InputException refusal) {
      // That is the right answer to bad input.
    }
  }
}

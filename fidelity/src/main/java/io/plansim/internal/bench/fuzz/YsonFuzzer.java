package io.plansim.internal.bench.fuzz;

import io.plansim.internal.importer.ImportKind;

/** The output of {@code yt get}, as YSON or JSON. */
public final class YsonFuzzer {
  private YsonFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    Imported.readsBack(ImportKind.YT, data);
  }
}

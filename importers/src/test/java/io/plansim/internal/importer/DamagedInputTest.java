package io.plansim.internal.importer;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.importer.common.ImportSource;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a file is damaged, it gives a catalog that reads back, or a refusal. */
class DamagedInputTest {
  private static final int ROUNDS = 400;
  private static final List<String> SCRAPS =
      List.of(
          "",
          "\"",
          "#",
          "-1",
          "0",
          "1e999",
          "9223372036854775807",
          "99999999999999999999",
          "\n",
          "\\",
          "<",
          "{",
          "[",
          "(",
          ")",
          ";",
          ",",
          "=",
          ":",
          " ",
          "\t",
          "\0",
          "\u0085",
          "\u2028",
          "я",
          "nan",
          "%true",
          "null",
          ".");

  @ParameterizedTest
  @CsvSource({"YT, yt.yson", "TAJO, tajo.txt", "CLICKHOUSE, clickhouse.jsonl", "DDL, schema.sql"})
  void givesACatalogOrARefusal(ImportKind kind, String example) throws IOException {
    String clean = Files.readString(Imports.EXAMPLES.resolve(example));
    Random random = new Random(1);
    int imported = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String text = damaged(clean, random);
      imported += assertDoesNotThrow(() -> isImported(kind, text), text) ? 1 : 0;
    }
    assertTrue(imported > 0 && imported < ROUNDS, imported + " were imported");
  }

  private static boolean isImported(ImportKind kind, String text) {
    List<ImportSource> sources =
        new ArrayList<>(List.of(ImportSource.of(Source.of("input.txt", text))));
    if (kind == ImportKind.DDL) {
      sources.add(ImportSource.of(Source.read(Imports.EXAMPLES.resolve("sizes.csv"))));
    }
    try {
      new Imports().run(kind, sources);
      return true;
    } catch (InputException refusal) {
      return false;
    }
  }

  private static String damaged(String clean, Random random) {
    StringBuilder text = new StringBuilder(clean);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length());
      text.replace(at, at + random.nextInt(6), SCRAPS.get(random.nextInt(SCRAPS.size())));
    }
    return text.toString();
  }
}

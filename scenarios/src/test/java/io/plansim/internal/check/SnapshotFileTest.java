package io.plansim.internal.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.plansim.internal.input.Source;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SnapshotFileTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "я",
          "⋈",
          " ",
          ": ",
          " #",
          "\"",
          "'",
          "\\",
          "\n",
          "\t",
          "[",
          "{",
          ",",
          "-",
          "*",
          "&",
          "?",
          "0",
          "1e3",
          "true",
          "null",
          "no",
          "~",
          "\u2028",
          "\u0085",
          "\uFEFF",
          "😀",
          "x".repeat(600));

  @Test
  void anyNameIsReadAsItWasWritten() {
    Random random = new Random(7);
    for (int round = 0; round < 2000; round++) {
      Snapshot snapshot =
          new Snapshot(
              Map.of("joins", List.of(text(random), text(random)), "one", text(random)),
              Map.of(text(random), text(random)),
              new Baseline(
                  69,
                  1L << 40,
                  0.0125,
                  "1e3",
                  Map.of(text(random), text(random)),
                  Map.of(text(random), new Baseline.Input(7, 2, 3))));
      Map<String, Snapshot> written = Map.of(text(random), snapshot);
      assertEquals(written, SnapshotFile.read(Source.of("q.plan", SnapshotFile.write(written))));
    }
  }

  @Test
  void versionOneStaysReadable() {
    String stored =
        """
        # Written by plansim check --update.
        version: 1
        plans:
          - settings: yt.MapJoinLimit=1G
            facts:
              joins: [map]
            decisions:
              join a ⋈ b: map
        """;
    assertEquals(
        Map.of(
            "yt.MapJoinLimit=1G",
            new Snapshot(Map.of("joins", List.of("map")), Map.of("join a ⋈ b", "map"), null)),
        SnapshotFile.read(Source.of("q.plan", stored)));
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    random.ints(1 + random.nextInt(4), 0, PIECES.size()).forEach(at -> text.append(PIECES.get(at)));
    return text.toString();
  }
}

package io.plansim.internal.whatif;

import io.plansim.internal.scenario.Case;
import io.plansim.internal.scenario.ScenarioReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The recorded cases, as queries to try what-ifs on. */
final class Corpus {
  private static final ScenarioReader READER = new ScenarioReader();

  private Corpus() {}

  static List<Case> cases(String engine) {
    try (Stream<Path> files = Files.list(Path.of("cases", engine))) {
      return files
          .filter(file -> file.toString().endsWith("cases.jsonl"))
          .sorted()
          .flatMap(file -> Case.readAll(file, READER).stream())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The same few of an engine's cases on every run. */
  static List<Case> sample(String engine, int count) {
    List<Case> cases = new ArrayList<>(cases(engine));
    Collections.shuffle(cases, new Random(20));
    return cases.subList(0, Math.min(count, cases.size()));
  }
}

package io.plansim.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A folder of a user's files. */
record Repository(Path root) {
  static final String ORDERS =
      """
      tables:
        - name: //logs/orders/*
          series: {from: 2025-11-01, to: 2025-12-01}
          rows: 100M
          bytes: 8G
          columns: [{name: id, type: uint64, distinct: 100M}, {name: user, type: uint64, distinct: 1M}, {name: note, type: string}]
        - {name: //dict/users, rows: 1M, bytes: 40M, columns: [{name: user, type: uint64, distinct: 1M}, {name: city, type: string}]}
      """;

  Repository with(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
    return this;
  }

  Repository withCopyOf(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        with(folder.relativize(file).toString(), Files.readString(file));
      }
    }
    return this;
  }

  String read(String file) throws IOException {
    return Files.readString(root.resolve(file));
  }

  /** Runs a command line, in which {@code @} stands for the folder. */
  Outcome run(String line) {
    return Outcome.of(
        Stream.of(line.split(" ", -1))
            .map(word -> word.replace("@", root.toString()))
            .toArray(String[]::new));
  }

  /**
   * The same, and holds it to an exit status and to words in what it prints, however that is
   * wrapped.
   */
  Outcome expect(int status, String line, String... phrases) {
    Outcome outcome = run(line);
    String printed = (outcome.out() + outcome.err()).replaceAll("\\s+", " ");
    assertEquals(status, outcome.status(), printed);
    for (String phrase : phrases) {
      assertTrue(printed.contains(phrase), () -> "no '" + phrase + "' in: " + printed);
    }
    return outcome;
  }
}

package io.plansim.internal.acceptance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every command in a {@code console} block of the README and the docs, and holds its output
 * against what the page shows. A line of just {@code ...} stands for any lines.
 */
class ManualIT {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```console\n(.*?)^```");
  private static final Pattern LINK = Pattern.compile("]\\(([^)#:]+)(#[^)]*)?\\)");
  private static final String ANY_LINES = "...";

  private static Installation plansim;

  /** The archive holds the examples, so commands that write files leave the checkout alone. */
  @BeforeAll
  static void unpack(@TempDir Path folder) throws IOException {
    plansim = Installation.unpackInto(folder);
    Files.createSymbolicLink(plansim.home().resolve("plansim"), Path.of("bin/plansim"));
    Files.createSymbolicLink(
        plansim.home().resolve("scenarios/cases"), ROOT.resolve("scenarios/cases"));
  }

  @TestFactory
  List<DynamicTest> shownOutputIsTrue() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
        for (String exchange :
            Arrays.stream(block.group(1).split("(?m)^\\$ ", -1)).skip(1).toList()) {
          List<String> lines = exchange.replace("\\\n", "").stripTrailing().lines().toList();
          String name = ROOT.relativize(page) + ": " + lines.get(0);
          tests.add(
              dynamicTest(name, () -> prints(name, lines.get(0), lines.subList(1, lines.size()))));
        }
      }
    }
    assertTrue(tests.size() > 10, "the pages show hardly any command");
    return tests;
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      LINK.matcher(Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", ""))
          .results()
          .filter(link -> !Files.exists(page.resolveSibling(link.group(1))))
          .forEach(link -> broken.add(ROOT.relativize(page) + ": " + link.group(1)));
    }
    assertEquals(List.of(), broken);
  }

  private static void prints(String name, String command, List<String> shown) throws Exception {
    String output = plansim.run(plansim.home(), command).output();
    assertTrue(
        matches(shown, output.stripTrailing().lines().toList()), name + "\nprints\n" + output);
  }

  private static boolean matches(List<String> shown, List<String> printed) {
    if (shown.isEmpty()) {
      return printed.isEmpty();
    }
    List<String> rest = shown.subList(1, shown.size());
    if (shown.get(0).strip().equals(ANY_LINES)) {
      return Stream.iterate(0, skip -> skip <= printed.size(), skip -> skip + 1)
          .anyMatch(skip -> matches(rest, printed.subList(skip, printed.size())));
    }
    return !printed.isEmpty()
        && shown.get(0).stripTrailing().equals(printed.get(0).stripTrailing())
        && matches(rest, printed.subList(1, printed.size()));
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md")),
              docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }
}

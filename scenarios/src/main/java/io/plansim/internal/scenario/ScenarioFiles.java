package io.plansim.internal.scenario;

import io.plansim.internal.input.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds the files that may be scenarios. */
public final class ScenarioFiles {
  private ScenarioFiles() {}

  public static boolean isYaml(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(".yaml") || name.endsWith(".yml");
  }

  /**
   * The named files, and the YAML files at any depth of the named directories, each once, in the
   * same order on every system. Hidden files and directories are passed over.
   */
  public static List<Path> under(List<Path> paths) {
    return paths.stream()
        .flatMap(path -> under(path).stream())
        .map(Path::normalize)
        .distinct()
        .toList();
  }

  private static List<Path> under(Path path) {
    if (!Files.exists(path)) {
      throw new InputException(path + ": no such file or directory");
    }
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    // The dot lets the walk enter a directory that is named through a link.
    Path root = path.resolve(".");
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .map(root::relativize)
          .filter(file -> isYaml(file) && !portable(file).matches("(.*/)?\\..*"))
          .sorted(Comparator.comparing(ScenarioFiles::portable))
          .map(path::resolve)
          .filter(Files::isRegularFile)
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new InputException(path + ": cannot list it: " + e.getMessage(), e);
    }
  }

  private static String portable(Path file) {
    return file.toString().replace('\\', '/');
  }
}

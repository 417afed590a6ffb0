package io.plansim.internal.serve;

import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.scenario.ScenarioFiles;
import io.plansim.internal.scenario.ScenarioReader;
import io.plansim.internal.simulate.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The scenarios that a server offers, and its only way to the file system. */
public final class Shelf {
  private static final String EXAMPLE = "example:";

  /** Read once: the bundled examples, after the scenario that the server was started on. */
  private final Map<String, Query> fixed = new LinkedHashMap<>();

  private final @Nullable Path directory;

  private Shelf(@Nullable Path directory) {
    this.directory = directory;
  }

  /** {@code input} is a scenario, a directory, or null for the examples alone. */
  public static Shelf of(@Nullable Path input) {
    Shelf shelf = new Shelf(input != null && Files.isDirectory(input) ? real(input) : null);
    if (input != null && shelf.directory == null) {
      if (Files.exists(input) && !ScenarioFiles.isYaml(input)) {
        throw new InputException(
            input
                + " is no scenario; serve takes a .yaml file that names the script, or a"
                + " directory");
      }
      shelf.fixed.put(
          String.valueOf(input.getFileName()), new ScenarioReader().read(input).query());
    }
    Examples.ofEachEngine()
        .forEach(example -> shelf.fixed.put(EXAMPLE + example.name(), example.query()));
    return shelf;
  }

  /** The user's own scenarios come first. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    if (directory != null) {
      for (Path file : ScenarioFiles.under(List.of(directory))) {
        if (isScenario(directory.relativize(file))) {
          names.add(directory.relativize(file).toString().replace('\\', '/'));
        }
      }
    }
    names.addAll(fixed.keySet());
    return names;
  }

  /** A file that is not even YAML may be a scenario with a slip, so opening it should say where. */
  private boolean isScenario(Path file) {
    try {
      Source text = read(file);
      return !text.text().isBlank() && ScenarioReader.isScenario(Documents.read(text));
    } catch (InputException e) {
      return e.position() != null;
    }
  }

  /** The query of a scenario that is named, or written out. Files are read anew each time. */
  Query query(Node scenario) {
    ScenarioReader reader = new ScenarioReader(this::read);
    if (scenario.isMap()) {
      return reader.read(Path.of("request"), scenario).query();
    }
    Query known = fixed.get(scenario.text());
    try {
      return known != null ? known : reader.read(Path.of(scenario.text())).query();
    } catch (InvalidPathException e) {
      throw new InputException("'" + scenario.text() + "' is not a path: " + e.getReason(), e);
    }
  }

  /** {@code file} is relative to the directory. A link may not lead out of it either. */
  private Source read(Path file) {
    if (directory == null) {
      throw new InputException(file + ": this server reads no files; start it on a directory");
    }
    Path path = directory.resolve(file).normalize();
    if (!path.startsWith(directory) || !real(path).startsWith(directory)) {
      throw new InputException(
          file + " is outside the served directory; start the server on one that holds it too");
    }
    if (!Files.isRegularFile(path)) {
      throw new InputException(file + " is not a file");
    }
    return Source.of(file.toString(), Source.read(path).text());
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw new InputException(path + ": no such file or directory", e);
    }
  }
}

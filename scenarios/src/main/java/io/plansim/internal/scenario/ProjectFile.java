package io.plansim.internal.scenario;

import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Fields;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.Source;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** A {@code plansim.yaml}: what all the scripts under it share. */
public final class ProjectFile {
  public static final String NAME = "plansim.yaml";
  static final Fields.Names FIELDS =
      Fields.of(
          "a project",
          "engine",
          "catalog",
          "version",
          "description",
          "engineVersion",
          "settings",
          "settingsFile",
          "defaults",
          "params",
          "libraries",
          "scale",
          "expect",
          "matrix",
          "snapshot",
          "tolerance",
          "exclude");

  final Layer layer;
  private final List<Path> notScripts = new ArrayList<>();
  private final List<PathMatcher> excluded = new ArrayList<>();

  private ProjectFile(Path file, Node root) {
    layer = new Layer(file, ScenarioReader.strictFields(root, FIELDS), true);
    layer.fields().checkVersion(ScenarioReader.VERSION);
    layer.fields().required("engine");
    Stream.of("catalog", "settingsFile", "libraries")
        .flatMap(field -> layer.get(field).stream())
        .flatMap(
            given -> given.isMap() ? given.entries().values().stream() : given.oneOrMore().stream())
        .filter(Node::isScalar)
        .forEach(name -> notScripts.add(layer.beside(name).toAbsolutePath().normalize()));
    // A library may lie among the scripts, and is then told by having no statement to run.
    notScripts.removeIf(path -> root().startsWith(path));
    layer.fields().list("exclude").forEach(pattern -> excluded.add(matcher(pattern)));
  }

  /** Empty for a scenario that happens to have this name. */
  public static Optional<ProjectFile> read(Path file, Source text) {
    Node root = Documents.read(text);
    return ScenarioReader.hasScript(root)
        ? Optional.empty()
        : Optional.of(new ProjectFile(file, root));
  }

  public Path file() {
    return layer.file();
  }

  /** The file that holds its catalog, if one does. */
  public Optional<Path> catalog() {
    return layer.get("catalog").filter(Node::isScalar).map(layer::beside);
  }

  /** Whether a file under it is its catalog, its settings or a library, or is excluded. */
  public boolean leavesOut(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    for (Path part = root().relativize(absolute); part != null; part = part.getParent()) {
      for (PathMatcher pattern : excluded) {
        if (pattern.matches(part) || pattern.matches(part.getFileName())) {
          return true;
        }
      }
    }
    return notScripts.stream().anyMatch(absolute::startsWith);
  }

  private Path root() {
    return file().toAbsolutePath().normalize().resolveSibling("");
  }

  private static PathMatcher matcher(Node pattern) {
    try {
      return FileSystems.getDefault()
          .getPathMatcher("glob:" + pattern.text().replace('\\', '/').replaceAll("^\\./|/$", ""));
    } catch (PatternSyntaxException e) {
      throw pattern.error("this pattern is malformed: " + e.getDescription());
    }
  }
}

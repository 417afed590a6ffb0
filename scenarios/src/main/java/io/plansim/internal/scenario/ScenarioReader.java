package io.plansim.internal.scenario;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Fields;
import io.plansim.internal.document.Node;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.engine.EngineVersions;
import io.plansim.internal.engine.Libraries;
import io.plansim.internal.estimate.Pin;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.scenario.Scenario.Variant;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import java.lang.ref.SoftReference;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads scenario files, and each catalog that they share only once. Threads may share it. */
public final class ScenarioReader {
  public static final int VERSION = 1;

  static final Fields.Names FIELDS =
      Fields.of(
          "a scenario",
          "engine",
          "engineVersion",
          "catalog",
          "query",
          "sql",
          "version",
          "description",
          "settings",
          "settingsFile",
          "defaults",
          "params",
          "libraries",
          "scale",
          "sizes",
          "expect",
          "matrix",
          "snapshot");

  private final Function<Path, Source> files;
  private final @Nullable Catalog replacement;
  private final Map<Path, SoftReference<Catalog>> catalogs = new ConcurrentHashMap<>();

  public ScenarioReader() {
    this(Source::read);
  }

  /** Every file is read through {@code files}, which may refuse one with an InputException. */
  public ScenarioReader(Function<Path, Source> files) {
    this(files, null);
  }

  private ScenarioReader(Function<Path, Source> files, @Nullable Catalog replacement) {
    this.files = files;
    this.replacement = replacement;
  }

  /** A reader that gives every scenario this catalog in place of its own. */
  public ScenarioReader over(Path catalog) {
    return new ScenarioReader(files, catalog(catalog));
  }

  public Scenario read(Path file) {
    Node root = Documents.read(files.apply(file));
    if (!isScenario(root)) {
      throw new InputException(file + " is not a scenario: it names no engine and no query");
    }
    return read(file, root);
  }

  /** Empty for another kind of YAML, such as a catalog that lies among the scenarios. */
  public Optional<Scenario> readIfScenario(Path file) {
    Source source = files.apply(file);
    if (source.text().isBlank()) {
      return Optional.empty();
    }
    Node root = Documents.read(source);
    return isScenario(root) ? Optional.of(read(file, root)) : Optional.empty();
  }

  /** Paths in the document are relative to {@code file}. */
  public Scenario read(Path file, Node root) {
    Fields fields = strictFields(root, FIELDS);
    fields.checkVersion(VERSION);
    Query query = query(file, root, fields);
    Engine engine = query.engine();
    return new Scenario(
        file,
        query,
        fields
            .optional("expect")
            .map(node -> ExpectationReader.read(node, engine))
            .orElse(List.of()),
        fields
            .optional("matrix")
            .map(node -> MatrixReader.read(node, engine))
            .orElse(List.of(Variant.PLAIN)),
        fields.bool("snapshot").orElse(true));
  }

  public Catalog catalog(Path file) {
    Path key = file.toAbsolutePath().normalize();
    SoftReference<Catalog> kept = catalogs.get(key);
    Catalog catalog = kept == null ? null : kept.get();
    if (catalog == null) {
      catalog = CatalogReader.read(files.apply(file));
      catalogs.put(key, new SoftReference<>(catalog));
    }
    return catalog;
  }

  private Catalog catalog(Path file, Node tables) {
    return tables.isScalar()
        ? located(tables, () -> catalog(beside(file, tables)))
        : CatalogReader.read(tables);
  }

  /** Refuses unknown fields: in a test, a field that is skipped is a check that never runs. */
  static Fields strictFields(Node map, Fields.Names known) {
    return map.fields(
        known,
        unknown -> {
          throw new InputException(
              unknown.position(), unknown.message().replace(" is ignored", ""));
        });
  }

  public static boolean isScenario(Node root) {
    return root.isMap()
        && root.entries().keySet().stream()
            .anyMatch(
                key ->
                    Stream.of("engine", "query", "sql", "expect").anyMatch(key::equalsIgnoreCase));
  }

  /** The fields that scenarios and cases share. */
  Query query(Path file, Node root, Fields fields) {
    Node engineName = fields.required("engine");
    Engine named = located(engineName, () -> Engines.named(engineName.text()));
    Engine engine =
        fields
            .optional("engineVersion")
            .map(version -> located(version, () -> EngineVersions.select(named, version.text())))
            .orElse(named);
    Catalog catalog = replacement != null ? replacement : catalog(file, fields.required("catalog"));
    Query query = Query.of(engine, script(file, root, fields), catalog);
    query = query.withSizes(pinned(scaled(query.sizes(), fields), fields));
    query = query.withDefaults(fields.text("defaults").orElse(query.defaults()));
    Optional<Source> settingsFile = fields.optional("settingsFile").map(name -> source(file, name));
    query = query.with(settingsFile.map(engine::readSettings).orElse(List.of()));
    query = query.with(fields.optional("settings").map(SettingsMap::read).orElse(List.of()));
    Map<String, String> parameters = new LinkedHashMap<>();
    entries(fields, "params").forEach((name, value) -> parameters.put(name, value.text()));
    return query.withParameters(parameters).withLibraries(libraries(file, fields));
  }

  /** Those that the fields name, then those beside the script. */
  private Libraries libraries(Path file, Fields fields) {
    Path script = fields.optional("query").map(name -> beside(file, name)).orElse(file);
    Libraries libraries = Libraries.NONE.readBy(files).beside(script);
    Optional<Node> listed = fields.optional("libraries");
    return listed.isEmpty() ? libraries : withListed(libraries, file, listed.get());
  }

  /** A list of files and folders, or a map from a name to a file or to its {@code sql}. */
  Libraries withListed(Libraries base, Path file, Node listed) {
    Libraries libraries = base;
    if (listed.isMap()) {
      for (Map.Entry<String, Node> entry : listed.entries().entrySet()) {
        libraries = libraries.with(entry.getKey(), library(file, entry.getKey(), entry.getValue()));
      }
      return libraries;
    }
    List<Node> places = listed.isList() ? listed.items() : List.of(listed);
    // What is added last is searched first.
    for (int index = places.size() - 1; index >= 0; index--) {
      Libraries before = libraries;
      Node place = places.get(index);
      libraries = located(place, () -> before.with(beside(file, place)));
    }
    return libraries;
  }

  private Source library(Path file, String name, Node given) {
    if (!given.isMap()) {
      return source(file, given);
    }
    Node sql = strictFields(given, Fields.of("a library", "sql")).required("sql");
    return Source.of(file + " (library " + name + ")", sql.text());
  }

  private Source script(Path file, Node root, Fields fields) {
    Optional<Node> path = fields.optional("query");
    Optional<String> sql = fields.text("sql");
    if (path.isPresent() == sql.isPresent()) {
      throw new InputException(
          root.position(), "give either query, the path of a script, or sql, its text");
    }
    return path.map(name -> source(file, name))
        .orElseGet(() -> Source.of(file + " (sql)", sql.orElseThrow()));
  }

  private Source source(Path file, Node name) {
    return located(name, () -> files.apply(beside(file, name)));
  }

  private static Sizes scaled(Sizes base, Fields fields) {
    Optional<Node> scale = fields.optional("scale");
    if (scale.isPresent() && !scale.get().isMap()) {
      return base.scaled(scale.get().number());
    }
    Sizes sizes = base;
    for (Map.Entry<String, Node> table : entries(fields, "scale").entrySet()) {
      Sizes before = sizes;
      sizes =
          located(table.getValue(), () -> before.scaled(table.getKey(), table.getValue().number()));
    }
    return sizes;
  }

  private static Sizes pinned(Sizes base, Fields fields) {
    Map<String, Pin> pins = new LinkedHashMap<>();
    for (Map.Entry<String, Node> named : entries(fields, "sizes").entrySet()) {
      Pin pin = Pin.NONE;
      for (Map.Entry<String, Node> field : named.getValue().entries().entrySet()) {
        Node value = field.getValue();
        pin =
            PinField.named(field.getKey(), value.keyPosition())
                .set(pin, value.text(), value.position());
      }
      pins.put(named.getKey(), pin);
    }
    return pins.isEmpty() ? base : base.pinned(pins);
  }

  private static Map<String, Node> entries(Fields fields, String name) {
    return fields.optional(name).map(Node::entries).orElse(Map.of());
  }

  private static Path beside(Path file, Node name) {
    try {
      // A scenario written on Windows must run in CI too.
      return file.resolveSibling(name.text().replace('\\', '/')).normalize();
    } catch (InvalidPathException e) {
      throw new InputException(name.position(), "not a path: " + e.getReason(), e);
    }
  }

  /** Gives an error that has no place of its own the place of the value that led to it. */
  private static <T> T located(Node value, Supplier<T> action) {
    try {
      return action.get();
    } catch (InputException e) {
      throw e.position() != null ? e : new InputException(value.position(), e.problem(), e);
    }
  }
}

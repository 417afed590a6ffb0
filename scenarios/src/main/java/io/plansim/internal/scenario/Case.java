package io.plansim.internal.scenario;

import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.simulate.Query;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of a case file. It is parsed when asked, so that a bad line spoils no other. */
public final class Case {
  private final Path file;
  private final Position line;
  private final ScenarioReader reader;

  private Case(Path file, Position line, ScenarioReader reader) {
    this.file = file;
    this.line = line;
    this.reader = reader;
  }

  public static List<Case> readAll(Path file, ScenarioReader reader) {
    return Documents.jsonLines(Source.read(file)).stream()
        .map(line -> new Case(file, line, reader))
        .toList();
  }

  /** Its {@code id}, or else its line. */
  public String id() {
    String place = "line " + line.line();
    try {
      Node id = Documents.readJson(line).entries().get("id");
      return id == null ? place : id.text();
    } catch (InputException e) {
      // Asking for the query reports it.
      return place;
    }
  }

  public Query query() {
    Node root = Documents.readJson(line);
    // Cases carry notes and evidence that planning has no use for.
    Layer own = new Layer(file, root.fields(ScenarioReader.FIELDS, unknown -> {}), false);
    return reader.query(own, root, List.of(own));
  }

  /** The expected facts, by name. */
  public Map<String, @Nullable Object> expect() {
    Node expect = Documents.readJson(line).entries().get("expect");
    return expect == null ? Map.of() : expect.toJavaMap();
  }
}

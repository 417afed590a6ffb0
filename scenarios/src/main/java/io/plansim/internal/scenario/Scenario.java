package io.plansim.internal.scenario;

import io.plansim.internal.settings.Assignment;
import io.plansim.internal.simulate.Query;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A query as a file describes it, with what it expects of the plan.
 *
 * @param matrix the variants that a check runs; one with no settings if the file has no matrix
 * @param hasSnapshot whether a check compares it with a snapshot
 */
public record Scenario(
    Path file,
    Query query,
    List<Expectation> expectations,
    List<Variant> matrix,
    boolean hasSnapshot,
    Tolerance tolerance) {

  /** One row of a matrix: more settings, and what is expected under them besides. */
  public record Variant(List<Assignment> settings, List<Expectation> expectations) {
    static final Variant PLAIN = new Variant(List.of(), List.of());

    /** Such as {@code yt.MapJoinLimit=512M}; empty for the plain one. */
    public String label() {
      return settings.stream()
          .map(
              setting ->
                  setting.name() + "=" + (setting.value() == null ? "default" : setting.value()))
          .collect(Collectors.joining(", "));
    }
  }

  /** The file's name without its ending. */
  public String name() {
    return ScenarioFiles.stem(file);
  }

  public Path snapshotFile() {
    return file.resolveSibling(name() + ".plan");
  }

  public Scenario withQuery(Query other) {
    return new Scenario(file, other, expectations, matrix, hasSnapshot, tolerance);
  }

  public Scenario withTolerance(Tolerance other) {
    return new Scenario(file, query, expectations, matrix, hasSnapshot, other);
  }
}

package io.plansim.internal.engine.yql.logical;

import io.plansim.internal.input.Position;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * How a user finds a node in the script.
 *
 * @param names the {@code $names} and aliases of the node's result, innermost first; often none
 */
public record Label(Position position, List<String> names) {
  public Label {
    names = List.copyOf(names);
  }

  public static Label at(Position position) {
    return new Label(position, List.of());
  }

  public Label alsoNamed(List<String> more) {
    Set<String> all = new LinkedHashSet<>(names);
    return all.addAll(more) ? new Label(position, List.copyOf(all)) : this;
  }
}

package io.plansim;

import io.plansim.internal.input.Position;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where something stands in a script or another file.
 *
 * @param file the file's name, or {@code sql} for a script given as text
 * @param line from 1
 * @param column from 1
 */
public record Place(String file, int line, int column) {
  static Optional<Place> of(@Nullable Position position) {
    return Optional.ofNullable(position)
        .map(at -> new Place(at.source().name(), at.line(), at.column()));
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}

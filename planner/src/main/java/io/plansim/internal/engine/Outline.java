package io.plansim.internal.engine;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a script says of itself without a catalog, as far as it can be read.
 *
 * @param runs false for a library or a file of settings, which has no plan of its own
 * @param exports whether it is a library
 * @param parameters the type of each that it takes, by its name; empty if that is not known
 * @param writes the tables that outlast it
 */
public record Outline(
    boolean runs,
    boolean exports,
    Optional<Map<String, String>> parameters,
    List<ReadPath> reads,
    List<ReadPath> writes) {
  /** Of a script that must be prepared to learn anything. */
  public static final Outline UNKNOWN =
      new Outline(true, false, Optional.empty(), List.of(), List.of());

  public static final Outline SETTINGS =
      new Outline(false, false, Optional.empty(), List.of(), List.of());
}

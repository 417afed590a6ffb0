package io.plansim.internal.engine;

import io.plansim.internal.input.InputException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches the version that a user names with those that are modelled. */
public final class EngineVersions {
  private static final Pattern NUMBERED = Pattern.compile("[vV]?(\\d{1,9}(\\.\\d{1,9}){0,4})");

  private EngineVersions() {}

  /**
   * The engine at a version such as {@code 2.0}, {@code 2}, {@code v2.0.1} or {@code DuckDB 2.0}.
   */
  public static Engine select(Engine engine, String version) {
    for (String modelled : engine.versions()) {
      Engine at = engine.at(modelled);
      if (names(version.strip(), modelled) || version.strip().equalsIgnoreCase(at.version())) {
        return at;
      }
    }
    throw notModelled(
        engine.name(),
        version,
        engine.versions().stream().map(modelled -> engine.at(modelled).version()).toList());
  }

  public static InputException notModelled(String engine, String version, List<String> modelled) {
    return new InputException(
        "version "
            + version
            + " of "
            + engine
            + " is not modelled; modelled: "
            + String.join(", ", modelled));
  }

  /** Releases of one series plan alike, so only the first two numbers count. */
  private static boolean names(String typed, String modelled) {
    Matcher number = NUMBERED.matcher(typed);
    return number.matches() && series(number.group(1)).equals(series(modelled));
  }

  private static List<String> series(String version) {
    return List.of((version + ".0").split("\\.", -1)).subList(0, 2);
  }
}

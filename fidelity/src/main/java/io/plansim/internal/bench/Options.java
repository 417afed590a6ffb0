package io.plansim.internal.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The {@code --name value} pairs of a benchmark's command line. */
public final class Options {
  private final Map<String, String> values = new LinkedHashMap<>();

  private Options() {}

  /**
   * Prints the usage and exits with 2 if the arguments do not fit.
   *
   * @param defaults each name, then its default: a number, or empty for a folder
   */
  public static Options parse(String mainClass, String[] args, String... defaults) {
    Options options = new Options();
    StringBuilder usage = new StringBuilder("usage: benchmarks/run " + mainClass);
    for (int at = 0; at < defaults.length; at += 2) {
      options.values.put(defaults[at], defaults[at + 1]);
      usage.append(" [").append(defaults[at]).append(defaults[at + 1].isEmpty() ? " DIR]" : " N]");
    }
    for (int at = 0; at < args.length; at += 2) {
      String before = at + 1 == args.length ? null : options.values.replace(args[at], args[at + 1]);
      if (before == null || !(before.isEmpty() || args[at + 1].matches("[1-9]\\d{0,8}"))) {
        System.err.println(usage);
        System.exit(2);
      }
    }
    return options;
  }

  public int number(String name) {
    return Integer.parseInt(Objects.requireNonNull(values.get(name)));
  }

  public Path path(String name, String whenUnset) {
    String value = Objects.requireNonNull(values.get(name));
    return Path.of(value.isEmpty() ? whenUnset : value);
  }
}

package io.plansim.internal.engine.yql.rewrite;

import io.plansim.internal.engine.TableListing;
import io.plansim.internal.engine.yql.bind.relation.BoundScript;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shell lines that fetch the statistics of a script's tables and import them. */
final class StatisticsCommands {
  private static final String ATTRIBUTES =
      Stream.of(
              "path",
              "type",
              "row_count",
              "chunk_row_count",
              "data_weight",
              "uncompressed_data_size",
              "compressed_data_size",
              "chunk_count",
              "sorted",
              "sorted_by",
              "schema",
              "optimize_for",
              "dynamic",
              "erasure_codec")
          .map(name -> " --attribute " + name)
          .collect(Collectors.joining());
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w/.@][\\w/.@:-]*");

  private StatisticsCommands() {}

  static TableListing of(List<BoundScript.ReadPath> paths) {
    List<String> commands = new ArrayList<>();
    List<String> files = new ArrayList<>();
    for (BoundScript.ReadPath read : paths) {
      String path = read.path().startsWith("/") ? read.path() : "//" + read.path();
      String yt = read.cluster().isEmpty() ? "yt" : "yt --proxy " + quoted(read.cluster());
      String file = "stats-" + (files.size() + 1) + ".json";
      files.add(file);
      if (read.directory()) {
        String directory =
            path.length() > 2 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
        commands.add(yt + " get " + quoted(directory) + ATTRIBUTES + " --format json > " + file);
      } else {
        commands.add(yt + " get " + quoted(path) + ATTRIBUTES + " --format json > " + file);
      }
    }
    if (!files.isEmpty()) {
      commands.add("plansim import yt " + String.join(" ", files) + " -o catalog.yaml");
    }
    return new TableListing(
        paths.stream().map(BoundScript.ReadPath::path).distinct().toList(), commands);
  }

  private static String quoted(String word) {
    return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}

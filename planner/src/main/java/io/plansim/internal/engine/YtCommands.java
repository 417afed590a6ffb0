package io.plansim.internal.engine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The shell lines that collect statistics from YTsaurus, for the engines that run on it. */
public final class YtCommands {
  private static final String FILE = "statistics.yson";

  /** Named one by one, since a plain {@code yt get} may leave out the path and the schema. */
  private static final String ATTRIBUTES =
      "--attribute={path,type,schema,row_count,chunk_row_count,chunk_count,data_weight,"
          + "uncompressed_data_size,compressed_data_size,sorted,sorted_by,optimize_for,dynamic,"
          + "erasure_codec}";

  private YtCommands() {}

  /** The tables, then the directories whose tables are read, with commands for bash or zsh. */
  public static TableListing listing(Collection<String> tables, Collection<String> directories) {
    List<String> commands = new ArrayList<>();
    for (String table : tables) {
      append(commands, "yt get --format yson " + ATTRIBUTES + " " + path(table));
      append(commands, "yt get-table-columnar-statistics " + path(table));
    }
    for (String directory : directories) {
      append(commands, "yt list --format yson " + ATTRIBUTES + " " + path(directory));
    }
    if (!commands.isEmpty()) {
      commands.add("plansim import yt " + FILE + " -o catalog.yaml");
    }
    return new TableListing(
        Stream.concat(tables.stream(), directories.stream()).distinct().toList(),
        List.copyOf(commands));
  }

  private static void append(List<String> commands, String command) {
    commands.add(command + (commands.isEmpty() ? " > " : " >> ") + FILE);
  }

  private static String path(String path) {
    return "--path='" + path.replace("'", "'\\''") + "'";
  }
}

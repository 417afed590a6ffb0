package io.plansim.internal.importer.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.importer.common.ColumnSummary;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.importer.common.ImportSource;
import io.plansim.internal.importer.common.Partitions;
import io.plansim.internal.input.InputException;
import io.plansim.internal.words.Quoted;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The files of one table: a single file, or all under a directory, in the order of their paths.
 * Directories called {@code column=value} are partitions.
 *
 * @param notModelled what the table has beyond these files' rows
 */
record DataFiles(Path root, List<Path> paths, List<String> notModelled) {
  private static final Pattern GLOB_SIGN = Pattern.compile("[*?\\[]");
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
  private static final Set<String> NULL_PARTITIONS =
      Set.of(NULL_PARTITION, "__TAJO_DEFAULT_PARTITION__", "NULL");

  static DataFiles of(
      ImportSource source, String kind, Predicate<Path> isOfKind, ImportRequest request) {
    Path root = source.existingPath();
    return Files.isRegularFile(root)
        ? new DataFiles(root, List.of(root), List.of())
        : TableDirectory.read(source, kind, isOfKind, request);
  }

  /** The paths as a list in DuckDB's SQL, which would take some signs for wildcards. */
  static String listOf(List<Path> paths) {
    return paths.stream()
        .map(path -> Quoted.sql(GLOB_SIGN.matcher(path.toString()).replaceAll("[$0]")))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  static InputException severalTables(Path directory, Path one, Path other) {
    return new InputException(
        directory
            + " is read as one table, but "
            + directory.relativize(one)
            + " and "
            + directory.relativize(other)
            + " have different columns; for a table a file, name the files");
  }

  long bytes() {
    return bytesOf(paths);
  }

  static long bytesOf(List<Path> paths) {
    return paths.stream().mapToLong(path -> path.toFile().length()).sum();
  }

  boolean arePartitioned() {
    return !partitionOf(paths.get(0)).isEmpty();
  }

  /** The table with its files, and with its partitions and their columns. */
  Table addTo(Table table, Map<String, Long> rowsByFile) {
    List<String> keys = List.copyOf(partitionOf(paths.get(0)).keySet());
    Partitions partitions = new Partitions();
    List<Map<String, Long>> rowsByValue =
        keys.stream().<Map<String, Long>>map(key -> new HashMap<>()).toList();
    for (Path path : paths) {
      Map<String, String> partition = partitionOf(path);
      if (!List.copyOf(partition.keySet()).equals(keys)) {
        throw new InputException(
            path
                + ": its directories name the partition columns "
                + partition.keySet()
                + ", and those of "
                + paths.get(0)
                + " name "
                + keys);
      }
      List<String> values = List.copyOf(partition.values());
      long rows = rowsByFile.getOrDefault(path.toString(), 0L);
      partitions.addFile(values, rows);
      for (int i = 0; i < keys.size(); i++) {
        rowsByValue.get(i).merge(values.get(i), rows, Long::sum);
      }
    }
    List<Column> columns = new ArrayList<>(table.columns());
    for (int i = 0; i < keys.size(); i++) {
      if (table.columnIndex(keys.get(i)) < 0) {
        columns.add(partitionColumn(keys.get(i), rowsByValue.get(i)));
      }
    }
    return partitions.addTo(
        table.toBuilder()
            .columns(columns)
            .diskBytes(bytes())
            .chunks(paths.size())
            .notModelled(notModelled)
            .build(),
        keys);
  }

  /** It takes no room in the files. */
  private static Column partitionColumn(String name, Map<String, Long> rowsByValue) {
    List<String> values =
        rowsByValue.keySet().stream().filter(value -> !value.equals(NULL_PARTITION)).toList();
    ColumnType type = ColumnType.STRING;
    if (values.stream().allMatch(value -> value.matches("-?\\d{1,18}"))) {
      type = ColumnType.INT64;
    } else if (values.stream().allMatch(value -> value.matches("\\d{4}-\\d\\d-\\d\\d"))) {
      type = ColumnType.DATE;
    }
    ColumnSummary summary = new ColumnSummary(type);
    new TreeMap<>(rowsByValue)
        .forEach(
            (value, rows) ->
                summary.add(rows, value.equals(NULL_PARTITION) ? rows : 0, value, value));
    return summary.addTo(Column.builder(name, type)).distinct(values.size()).bytes(0).build();
  }

  private Map<String, String> partitionOf(Path file) {
    Map<String, String> partition = new LinkedHashMap<>();
    Path relative = root.relativize(file);
    for (int i = 0; i < relative.getNameCount() - 1; i++) {
      String[] halves = relative.getName(i).toString().split("=", 2);
      if (halves.length == 2 && !halves[0].isEmpty()) {
        partition.put(
            unescaped(halves[0]),
            NULL_PARTITIONS.contains(halves[1]) ? NULL_PARTITION : unescaped(halves[1]));
      }
    }
    return partition;
  }

  static String unescaped(String name) {
    try {
      return URLDecoder.decode(name.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException plainPercentSign) {
      return name;
    }
  }
}

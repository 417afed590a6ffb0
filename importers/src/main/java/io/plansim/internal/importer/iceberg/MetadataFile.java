package io.plansim.internal.importer.iceberg;

import io.plansim.internal.importer.common.ImportSource;
import io.plansim.internal.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a table's current metadata file with no catalog service to ask. */
final class MetadataFile {
  private static final Pattern NAME =
      Pattern.compile("v?(\\d{1,18})(-[^.]*)?(\\.gz)?\\.metadata\\.json(\\.gz)?");

  private MetadataFile() {}

  /** The file itself if one is given, else the highest version in a table's directory. */
  static Path of(ImportSource source) {
    Path path = source.existingPath();
    if (!Files.isDirectory(path)) {
      return path;
    }
    Path directory = Files.isDirectory(path.resolve("metadata")) ? path.resolve("metadata") : path;
    TreeMap<Long, List<Path>> versions = new TreeMap<>();
    try (Stream<Path> files = Files.list(directory)) {
      files
          .sorted()
          .forEach(
              file -> {
                Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
                if (name.matches()) {
                  versions
                      .computeIfAbsent(Long.parseLong(name.group(1)), version -> new ArrayList<>())
                      .add(file);
                }
              });
    } catch (IOException e) {
      throw new InputException(directory + ": cannot list it: " + e.getMessage(), e);
    }
    if (versions.isEmpty()) {
      throw new InputException(
          source.path() + ": not an Iceberg table: it has no metadata/*.metadata.json");
    }
    List<Path> newest = versions.lastEntry().getValue();
    if (newest.size() > 1) {
      throw new InputException(
          source.path()
              + ": two writers made the last version; give the file that the table's catalog points"
              + " to, one of "
              + newest);
    }
    return newest.get(0);
  }
}

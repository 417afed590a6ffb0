package io.plansim.internal.importer.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.InputFiles;
import io.plansim.internal.input.LargeText;
import io.plansim.internal.input.Source;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * One file or directory to import.
 *
 * @param name the table's name, if the user gives one
 * @param text reads the content, for the kinds that are text
 * @param bytes opens the same content, to be read in pieces
 */
public record ImportSource(
    Optional<String> name, Path path, Supplier<Source> text, LargeText.Opener bytes) {
  private static final Pattern EXTENSIONS =
      Pattern.compile("(?i)(?<=.)(\\.snappy|\\.zstd)?\\.[a-z]+(\\.gz|\\.gzip|\\.zst)?$");

  /** Reads an argument: a path, or {@code NAME=PATH}; the path {@code -} is standard input. */
  public static ImportSource of(String argument, InputStream standardInput) {
    int equals = argument.indexOf('=');
    boolean named =
        equals > 0
            && !Files.exists(pathOf(argument))
            && !argument.substring(0, equals).contains("://");
    String place = named ? argument.substring(equals + 1) : argument;
    Optional<String> name = named ? Optional.of(argument.substring(0, equals)) : Optional.empty();
    if (place.contains("://")) {
      throw new InputException(place + ": plansim opens no network connection; give a local path");
    }
    Path path = pathOf(place);
    return place.equals("-")
        ? new ImportSource(
            name, path, () -> Source.ofStandardInput(standardInput), () -> standardInput)
        : new ImportSource(name, path, () -> Source.read(path), () -> Files.newInputStream(path));
  }

  public static ImportSource of(Source text) {
    return new ImportSource(
        Optional.empty(),
        pathOf(text.name()),
        () -> text,
        () -> new ByteArrayInputStream(text.text().getBytes(UTF_8)));
  }

  /** Reads a text that may be larger than one file may otherwise be. */
  public void forEachPiece(LargeText.Cutter cutter, Consumer<Source> action) {
    InputFiles.note(path);
    LargeText.forEachPiece(
        path.toString().equals("-") ? "stdin" : path.toString(), bytes, cutter, action);
  }

  /** The given name, else that of the file without its extension, or of the directory. */
  public String tableName() {
    String file = String.valueOf(path.toAbsolutePath().normalize().getFileName());
    return name.orElse(Files.isDirectory(path) ? file : EXTENSIONS.matcher(file).replaceFirst(""));
  }

  public Path existingPath() {
    if (!Files.exists(path)) {
      throw new InputException(path + ": no such file or directory");
    }
    return path.toAbsolutePath().normalize();
  }

  public void refuseName(String reason) {
    if (name.isPresent()) {
      throw new InputException(path + " cannot be given the name '" + name.get() + "': " + reason);
    }
  }

  /** The tables, of which a given name renames the only one. */
  public List<Table> renamed(List<Table> tables) {
    if (name.isEmpty()) {
      return tables;
    }
    if (tables.size() != 1) {
      throw new InputException(
          path
              + " has "
              + tables.size()
              + " tables, so it cannot be given the one name '"
              + name.get()
              + "'");
    }
    return List.of(tables.get(0).toBuilder().name(name.get()).build());
  }

  private static Path pathOf(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new InputException("'" + text + "' is not a path: " + e.getReason(), e);
    }
  }
}

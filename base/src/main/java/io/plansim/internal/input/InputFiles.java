package io.plansim.internal.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files that one run of a command has read or written, which {@link AtomicFiles} then refuses
 * to overwrite. {@link Source#read(Path)} notes each file; only code that reads a file by other
 * means calls {@link #note}. Outside a run, as in a library call, nothing is kept.
 */
public final class InputFiles implements AutoCloseable {
  /** A run reads on many threads, so a read counts for every run that is under way. */
  private static final Map<Thread, InputFiles> RUNS = new ConcurrentHashMap<>();

  private final Thread owner = Thread.currentThread();

  /** What the run does with each file, by the file's identity. */
  private final Map<Object, String> uses = new ConcurrentHashMap<>();

  private InputFiles() {}

  /** Starts a run, which lasts until it is closed. */
  public static InputFiles watch() {
    InputFiles run = new InputFiles();
    RUNS.put(run.owner, run);
    return run;
  }

  public static void note(Path file) {
    note(file, "reads it");
  }

  static void noteWritten(Path file) {
    note(file, "writes another result to it");
  }

  private static void note(Path file, String use) {
    if (!RUNS.isEmpty()) {
      identity(file)
          .ifPresent(key -> RUNS.values().forEach(run -> run.uses.put(key, use + " as " + file)));
    }
  }

  static void refuseIfInUse(Path file) {
    InputFiles own = RUNS.get(Thread.currentThread());
    Optional<Object> key = identity(file);
    for (InputFiles run : own == null ? RUNS.values() : List.of(own)) {
      String use = key.map(run.uses::get).orElse(null);
      if (use != null) {
        throw new InputException(
            file + " is not overwritten, since this command " + use + "; name another file");
      }
    }
  }

  /** The same for every name and link of a file. Empty for a pipe, a device or no file. */
  private static Optional<Object> identity(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      return found.isRegularFile()
          ? Optional.of(found.fileKey() != null ? found.fileKey() : file.toRealPath())
          : Optional.empty();
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    RUNS.remove(owner);
  }
}

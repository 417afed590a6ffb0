package io.plansim.internal.input;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Replaces a file in one step, so that an interrupted write leaves the old one whole. It refuses a
 * file that the run has read; see {@link InputFiles}.
 */
public final class AtomicFiles {
  private static final String BOM = "\uFEFF";

  /** These stand for an open stream, even where that leads to a regular file. */
  private static final Pattern DESCRIPTOR =
      Pattern.compile("/dev/std(out|err)|/(dev|proc/\\w+)/fd/\\d+");

  private AtomicFiles() {}

  /** Writes a result to a file, a pipe or a device. */
  public static void write(Path file, String text) {
    InputFiles.refuseIfInUse(file);
    if (isStream(file)) {
      append(file, text);
    } else {
      replace(file, text);
      InputFiles.noteWritten(file);
    }
  }

  /**
   * Rewrites a file whose purpose that is, such as a catalog or a snapshot, keeping its BOM and
   * line ends. Says whether it changed.
   *
   * @param change from the file's text, which is empty if there is no file, to its new text
   */
  public static boolean refresh(Path file, Function<Source, String> change) {
    InputFiles.refuseIfInUse(file);
    boolean isStored = Files.isRegularFile(file) && !isStream(file);
    String saved = isStored ? Source.textOf(file) : "";
    Source before = Source.of(file.toString(), saved);
    String after = change.apply(before);
    if (isStream(file)) {
      append(file, after);
    } else if (isStored && after.equals(before.text())) {
      return false;
    } else {
      replace(file, (saved.startsWith(BOM) ? BOM : "") + after.replace("\n", lineEndOf(saved)));
    }
    return true;
  }

  /** The one that most of its lines have. */
  private static String lineEndOf(String text) {
    int returns = CharMatcher.is('\r').countIn(text);
    int feeds = CharMatcher.is('\n').countIn(text);
    return 2L * returns <= feeds ? "\n" : 2L * feeds <= returns ? "\r" : "\r\n";
  }

  private static boolean isStream(Path file) {
    return DESCRIPTOR.matcher(file.toAbsolutePath().normalize().toString()).matches()
        || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
  }

  private static void append(Path stream, String text) {
    try {
      Files.writeString(stream, text, APPEND);
    } catch (IOException e) {
      throw unwritable(stream, e);
    }
  }

  private static void replace(Path file, String text) {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": cannot write it: it is a directory");
    }
    try {
      boolean exists = Files.exists(file);
      Path target = exists ? file.toRealPath() : file.toAbsolutePath();
      Path draft = target.resolveSibling(".plansim-" + UUID.randomUUID() + ".tmp");
      Files.createDirectories(draft.getParent());
      try {
        if (exists) {
          // The copy carries the permissions over.
          Files.copy(target, draft, COPY_ATTRIBUTES);
        }
        Files.writeString(draft, text, CREATE, TRUNCATE_EXISTING, SYNC);
        Files.move(draft, target, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw unwritable(file, e);
    }
  }

  private static InputException unwritable(Path file, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new InputException(file + ": cannot write it: " + reason, cause);
  }
}

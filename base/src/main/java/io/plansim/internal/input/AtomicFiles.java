package io.plansim.internal.input;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Replaces a file in one step, so that an interrupted write leaves the old one whole. */
public final class AtomicFiles {
  private AtomicFiles() {}

  public static void write(Path file, String text) {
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
      throw new InputException(file + ": cannot write it: " + e.getMessage(), e);
    }
  }
}

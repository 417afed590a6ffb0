package io.plansim.internal.check;

import io.plansim.internal.input.Warning;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * How one scenario fared.
 *
 * @param problems one message for each thing that is wrong; a message may have several lines
 */
public record CheckResult(Path file, Status status, List<String> problems, List<Warning> warnings) {
  /** The outcome. */
  public enum Status {
    PASSED,
    /** It passed, and its snapshot was written. */
    UPDATED,
    FAILED,
    /** plansim could not read or plan it. */
    UNREADABLE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean passed() {
    return status == Status.PASSED || status == Status.UPDATED;
  }
}

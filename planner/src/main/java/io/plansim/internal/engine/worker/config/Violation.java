package io.plansim.internal.engine.worker.config;

import io.plansim.internal.input.Position;
import io.plansim.internal.settings.Setting;
import org.jspecify.annotations.Nullable;

/** A broken rule of the configuration, and the setting that is blamed for it. */
record Violation(Setting setting, String message, @Nullable Position position) {
  int line() {
    return position == null ? Integer.MAX_VALUE : position.line();
  }

  @Override
  public String toString() {
    return position == null ? message : position.source().name() + ":" + line() + ": " + message;
  }
}

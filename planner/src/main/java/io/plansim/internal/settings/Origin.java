package io.plansim.internal.settings;

import io.plansim.internal.input.Position;
import org.jspecify.annotations.Nullable;

/** Where a setting's value came from. */
public record Origin(Layer layer, @Nullable Position position) {
  public static final Origin DEFAULT = new Origin(Layer.DEFAULT, null);
  public static final Origin FLAG = new Origin(Layer.FLAG, null);
  public static final Origin WHAT_IF = new Origin(Layer.WHAT_IF, null);

  /** In rising precedence. */
  public enum Layer {
    DEFAULT,
    FILE,
    SCENARIO,
    FLAG,
    SCRIPT,
    WHAT_IF
  }

  public static Origin file(Position position) {
    return new Origin(Layer.FILE, position);
  }

  public static Origin script(Position position) {
    return new Origin(Layer.SCRIPT, position);
  }

  @Override
  public String toString() {
    return switch (layer) {
      case DEFAULT -> "default";
      case FILE -> position == null ? "file" : position.source().name() + ":" + position.line();
      case SCENARIO -> "scenario";
      case FLAG -> "--set";
      case SCRIPT -> position == null ? "script" : position.lineInWords();
      case WHAT_IF -> "what-if";
    };
  }
}

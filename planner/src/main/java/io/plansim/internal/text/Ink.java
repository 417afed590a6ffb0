package io.plansim.internal.text;

import io.plansim.internal.plan.Certainty;

/** The few colours of terminal output. Colour only repeats what the words say. */
public enum Ink {
  PLAIN(""),
  BOLD("1"),
  DIM("2"),
  GOOD("32"),
  CAUTION("33"),
  BAD("31"),
  ACCENT("1;36");

  private final String code;

  Ink(String code) {
    this.code = code;
  }

  public static Ink of(Certainty certainty) {
    return switch (certainty) {
      case EXACT -> GOOD;
      case ESTIMATED -> CAUTION;
      case ASSUMED -> BAD;
    };
  }

  String paint(String text) {
    return code.isEmpty() || text.isBlank() ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}

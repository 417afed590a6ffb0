package io.plansim.internal.input;

import java.util.Locale;
import java.util.Optional;

/** Finds the known name that a mistyped one most likely meant. Letter case counts for nothing. */
public final class Nearest {
  private Nearest() {}

  /** Either "; did you mean x?" or, when nothing is close, the empty string. */
  public static String hint(String typed, Iterable<String> known) {
    return within(Math.max(2, Math.min(typed.length() / 3, 6)), typed, known)
        .map(name -> "; did you mean " + name + "?")
        .orElse("");
  }

  /** The closest name at most {@code edits} away; the first of equals. */
  public static Optional<String> within(int edits, String typed, Iterable<String> known) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    Optional<String> best = Optional.empty();
    int allowed = edits;
    for (String name : known) {
      if (Math.abs(name.length() - wanted.length()) <= allowed) {
        int distance = distance(wanted, name.toLowerCase(Locale.ROOT));
        if (distance <= allowed) {
          best = Optional.of(name);
          allowed = distance - 1;
        }
      }
    }
    return best;
  }

  /** Insertions, deletions and substitutions. */
  private static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int substitution = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substitution, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}

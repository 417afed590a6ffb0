package io.plansim.internal.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How many cases of a differential run agree with the engine, and how the others differ. */
public final class Tally {
  /** Cases counted under a few phrases, such as the reasons for leaving them out. */
  public static final class Counts {
    private final Map<String, Integer> byPhrase = new TreeMap<>();

    public void add(String phrase) {
      byPhrase.merge(phrase, 1, Integer::sum);
    }

    /** Empty if nothing was counted. */
    public String under(String heading) {
      StringBuilder lines = new StringBuilder();
      byPhrase.forEach(
          (phrase, count) -> lines.append(String.format(Locale.ROOT, "%6d  %s\n", count, phrase)));
      return lines.isEmpty() ? "" : heading + ":\n" + lines;
    }
  }

  private final List<String> differences = new ArrayList<>();
  private int cases;

  /** The facts of {@code real} that differ, under a heading; empty if none does. */
  public static String difference(
      String heading, Map<String, ? extends @Nullable Object> real, Map<String, ?> predicted) {
    StringBuilder lines = new StringBuilder();
    real.forEach(
        (fact, value) -> {
          if (!Objects.equals(value, predicted.get(fact))) {
            lines.append(
                "  " + fact + ": the engine " + value + ", plansim " + predicted.get(fact) + "\n");
          }
        });
    return lines.isEmpty() ? "" : heading + lines;
  }

  /** An empty difference is an agreement. */
  public void compared(String difference) {
    cases++;
    if (!difference.isEmpty()) {
      differences.add(difference);
    }
  }

  public int cases() {
    return cases;
  }

  public int agreed() {
    return cases - differences.size();
  }

  public double agreement() {
    return (double) agreed() / Math.max(1, cases);
  }

  public String differences() {
    return String.join("", differences);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d of %d cases agree on every fact (%.2f%%)",
        agreed(),
        cases,
        100 * agreement());
  }
}

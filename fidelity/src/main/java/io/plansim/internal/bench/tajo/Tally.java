package io.plansim.internal.bench.tajo;

import com.fasterxml.jackson.databind.JsonNode;
import io.plansim.internal.bench.tajo.GeneratedCases.Case;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The outcomes of a differential run. */
final class Tally {
  private final Map<String, Integer> leftOut = new TreeMap<>();
  private final List<String> differences = new ArrayList<>();
  private int agreed;
  private int crashes;
  private int crashesForeseen;

  void agreed() {
    agreed++;
  }

  void leftOut(String reason) {
    leftOut.merge(reason, 1, Integer::sum);
  }

  void crashed(String how, boolean foreseen) {
    leftOut("Tajo crashes: " + how);
    crashes++;
    crashesForeseen += foreseen ? 1 : 0;
  }

  void differed(Case one, JsonNode real, JsonNode predicted) {
    StringBuilder text = new StringBuilder();
    text.append(one.id()).append(" on ").append(one.catalog()).append(' ').append(one.settings());
    text.append("\n  ").append(one.sql()).append('\n');
    Set<String> names = new LinkedHashSet<>();
    real.fieldNames().forEachRemaining(names::add);
    predicted.fieldNames().forEachRemaining(names::add);
    for (String name : names) {
      if (!real.path(name).equals(predicted.path(name))) {
        text.append("  ").append(name).append(": Tajo ").append(real.get(name));
        text.append(", plansim ").append(predicted.get(name)).append('\n');
      }
    }
    differences.add(text.toString());
  }

  double agreement() {
    return (double) agreed / Math.max(1, agreed + differences.size());
  }

  String report() {
    StringBuilder text = new StringBuilder(String.join("", differences));
    text.append(
        String.format(
            Locale.ROOT,
            "%d of %d cases agree on every fact (%.2f%%)\n",
            agreed,
            agreed + differences.size(),
            100 * agreement()));
    text.append(leftOut.values().stream().mapToInt(Integer::intValue).sum())
        .append(" more are left out:\n");
    leftOut.forEach(
        (reason, count) -> text.append(String.format(Locale.ROOT, "%6d  %s\n", count, reason)));
    return text
        + "plansim reports an error for "
        + crashesForeseen
        + " of the "
        + crashes
        + " crashes\n";
  }
}

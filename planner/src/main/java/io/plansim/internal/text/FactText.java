package io.plansim.internal.text;

import io.plansim.internal.engine.Fact;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Facts as text. */
public final class FactText {
  public static final int LONGEST_PLAIN_LIST = 3;

  private FactText() {}

  /** Null stands for a fact that the plan does not have. */
  public static String of(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(FactText::of).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return value == null ? "absent" : value.toString();
  }

  /** In a long list, a run of equal items is counted: {@code [map ×4, common]}. */
  private static String briefly(@Nullable Object value) {
    if (!(value instanceof List<?> list) || list.size() <= LONGEST_PLAIN_LIST) {
      return of(value);
    }
    List<String> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= list.size(); end++) {
      if (end == list.size() || !list.get(end).equals(list.get(start))) {
        runs.add(of(list.get(start)) + (end - start > 1 ? " ×" + (end - start) : ""));
        start = end;
      }
    }
    return of(runs);
  }

  private static String facts(Map<String, Object> facts, Collection<String> names) {
    return names.stream()
        .filter(facts::containsKey)
        .map(name -> name + " " + briefly(facts.get(name)))
        .collect(Collectors.joining("; "));
  }

  /** The facts in which some of the plans differ; all of them, if none do. */
  public static Set<String> telling(List<Map<String, Object>> plans) {
    Set<String> names = new LinkedHashSet<>();
    plans.forEach(facts -> names.addAll(facts.keySet()));
    // A rejected plan has no other fact, which would make every fact differ.
    List<Map<String, Object>> accepted =
        plans.stream().filter(facts -> !isRejected(facts)).toList();
    Set<String> differing = new LinkedHashSet<>(names);
    differing.removeIf(
        name -> accepted.stream().map(facts -> facts.get(name)).distinct().count() < 2);
    return differing.isEmpty() ? names : differing;
  }

  /** What sets one of some plans apart, given their {@link #telling} facts. */
  public static String ofPlan(Map<String, Object> facts, Set<String> telling) {
    if (isRejected(facts)) {
      return "rejected: " + facts.get(Fact.ERROR.name());
    }
    String text =
        facts(facts, telling.stream().filter(name -> !name.equals(Fact.ERROR.name())).toList());
    return text.isEmpty() ? "none of these facts" : text;
  }

  public static boolean isRejected(Map<String, Object> facts) {
    return !facts.getOrDefault(Fact.ERROR.name(), "none").equals("none");
  }
}

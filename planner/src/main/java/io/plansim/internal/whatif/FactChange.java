package io.plansim.internal.whatif;

import io.plansim.internal.text.FactText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A fact that differs between two plans. Null stands for a fact that a plan does not have. */
public record FactChange(String name, @Nullable Object before, @Nullable Object after) {
  public static List<FactChange> between(Map<String, Object> before, Map<String, Object> after) {
    Set<String> names = new LinkedHashSet<>(before.keySet());
    names.addAll(after.keySet());
    return names.stream()
        .filter(name -> !Objects.equals(before.get(name), after.get(name)))
        .map(name -> new FactChange(name, before.get(name), after.get(name)))
        .toList();
  }

  public String outcome() {
    return FactText.of(before) + " became " + FactText.of(after);
  }
}

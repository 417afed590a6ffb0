package io.plansim.internal.whatif;

import io.plansim.internal.text.FactText;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  public String text() {
    return name + ": " + outcome();
  }

  /** Of two long lists, only what differs: the places if they are equally long, else the counts. */
  public String headline() {
    if (!(before instanceof List<?> old && after instanceof List<?> now)
        || Math.max(old.size(), now.size()) <= FactText.LONGEST_PLAIN_LIST) {
      return text();
    }
    Map<Object, Integer> gains = new LinkedHashMap<>();
    now.forEach(item -> gains.merge(item, 1, Integer::sum));
    old.forEach(item -> gains.merge(item, -1, Integer::sum));
    Stream<String> differences =
        old.size() == now.size()
            ? IntStream.range(0, old.size())
                .filter(at -> !old.get(at).equals(now.get(at)))
                .mapToObj(
                    at ->
                        "#"
                            + (at + 1)
                            + " "
                            + new FactChange(name, old.get(at), now.get(at)).outcome())
            : gains.entrySet().stream()
                .filter(gain -> gain.getValue() != 0)
                .map(
                    gain ->
                        Math.abs(gain.getValue())
                            + (gain.getValue() > 0 ? " more " : " fewer ")
                            + FactText.of(gain.getKey()));
    return name + ": " + differences.collect(Collectors.joining(", "));
  }
}

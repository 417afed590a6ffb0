package io.plansim.internal.engine.yql.bind.value;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that a FROM clause offers, by name and by alias. Names are case-sensitive. */
public final class ColumnScope {
  private final Map<String, Map<String, Slot>> byAlias;
  private final Map<String, List<Slot>> byName;
  private final Set<Integer> sameNamedKeys;
  private final Map<String, Value> shadows;

  public ColumnScope() {
    this(new LinkedHashMap<>(), new LinkedHashMap<>(), new HashSet<>(), Map.of());
  }

  private ColumnScope(
      Map<String, Map<String, Slot>> byAlias,
      Map<String, List<Slot>> byName,
      Set<Integer> sameNamedKeys,
      Map<String, Value> shadows) {
    this.byAlias = byAlias;
    this.byName = byName;
    this.sameNamedKeys = sameNamedKeys;
    this.shadows = shadows;
  }

  public static ColumnScope of(String alias, List<Slot> slots) {
    ColumnScope scope = new ColumnScope();
    scope.add(alias, slots);
    return scope;
  }

  public void add(String alias, List<Slot> slots) {
    Map<String, Slot> columns = byAlias.computeIfAbsent(alias, any -> new LinkedHashMap<>());
    for (Slot slot : slots) {
      columns.put(slot.name(), slot);
      byName.computeIfAbsent(slot.name(), any -> new ArrayList<>(1)).add(slot);
    }
  }

  public void remove(String alias) {
    for (Slot slot : columnsOf(alias).values()) {
      requireNonNull(byName.get(slot.name())).remove(slot);
    }
    byAlias.remove(alias);
  }

  /** Join keys of one name count as one column. */
  public void equate(Slot left, Slot right) {
    if (left.name().equals(right.name())) {
      sameNamedKeys.add(left.number());
      sameNamedKeys.add(right.number());
    }
  }

  public boolean areOneKey(List<Slot> slots) {
    return slots.stream().allMatch(slot -> sameNamedKeys.contains(slot.number()));
  }

  /** This scope with names, of group keys or of a select list, that hide columns. */
  public ColumnScope shadowedBy(Map<String, ? extends Value> names) {
    Map<String, Value> all = new LinkedHashMap<>(shadows);
    all.putAll(names);
    return new ColumnScope(byAlias, byName, sameNamedKeys, all);
  }

  public @Nullable Value shadow(String name) {
    return shadows.get(name);
  }

  public Set<String> aliases() {
    return byAlias.keySet();
  }

  /** An input's columns, the hidden ones too. */
  public Map<String, Slot> columnsOf(String alias) {
    return byAlias.getOrDefault(alias, Map.of());
  }

  public List<Slot> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  public List<Slot> visible() {
    return byAlias.values().stream()
        .flatMap(columns -> columns.values().stream())
        .filter(slot -> !slot.hidden())
        .toList();
  }

  public List<String> names() {
    return Stream.concat(shadows.keySet().stream(), visible().stream().map(Slot::name)).toList();
  }
}

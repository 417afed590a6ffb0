package io.plansim.internal.engine.yql.bind.table;

import io.plansim.internal.engine.yql.bind.value.BoundRelation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a script has written to each table. A reader sees a write only after a COMMIT. */
public final class WrittenTables {
  /**
   * The rows that INSERTs have put in a table.
   *
   * @param replaced whether those that it had before the script are gone
   */
  public record State(List<BoundRelation> parts, boolean replaced) {
    private static final State UNTOUCHED = new State(List.of(), false);
  }

  private final Map<String, State> committed = new HashMap<>();
  private final Map<String, State> pending = new HashMap<>();

  private static String key(String cluster, String path) {
    return cluster.toLowerCase(Locale.ROOT)
        + ":"
        + (path.startsWith("//") ? path.substring(2) : path);
  }

  State committed(String cluster, String path) {
    State state = committed.getOrDefault(key(cluster, path), State.UNTOUCHED);
    return state.parts().isEmpty() ? State.UNTOUCHED : state;
  }

  public State latest(String cluster, String path) {
    return pending.getOrDefault(
        key(cluster, path), committed.getOrDefault(key(cluster, path), State.UNTOUCHED));
  }

  boolean isPending(String cluster, String path) {
    return pending.containsKey(key(cluster, path));
  }

  public void drop(String cluster, String path) {
    pending.put(key(cluster, path), new State(new ArrayList<>(), true));
  }

  public void append(String cluster, String path, BoundRelation rows) {
    State before = latest(cluster, path);
    pending
        .computeIfAbsent(
            key(cluster, path),
            any -> new State(new ArrayList<>(before.parts()), before.replaced()))
        .parts()
        .add(rows);
  }

  public void commit() {
    committed.putAll(pending);
    pending.clear();
  }
}

package io.plansim.internal.engine.yql.bind.function;

import io.plansim.internal.engine.yql.bind.value.Slot;
import io.plansim.internal.engine.yql.bind.value.Value;
import io.plansim.internal.engine.yql.bind.value.Value.Group;
import io.plansim.internal.engine.yql.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Functions of structs whose members are known one by one, such as {@code TableRow()}. Working them
 * out shows which columns a query really reads.
 */
public final class StructFunctions {
  private StructFunctions() {}

  /** {@code name} is in lower case. Null for another function, or where a member is not known. */
  public static @Nullable Value fold(String name, List<Value> args) {
    Map<String, Value> members = membersOf(args.get(0));
    if (members == null) {
      return null;
    }
    List<String> named = args.size() > 1 ? namesIn(args.get(1)) : null;
    return switch (name) {
      case "combinemembers" -> combined(members, args.subList(1, args.size()));
      case "structmembers" ->
          Value.list(members.keySet().stream().sorted().<Value>map(Value::of).toList());
      default -> named == null ? null : changed(name, members, named, args);
    };
  }

  private static @Nullable Value changed(
      String name, Map<String, Value> members, List<String> named, List<Value> args) {
    boolean one = named.size() == 1 && args.size() == 3;
    switch (name) {
      case "choosemembers" -> members.keySet().retainAll(named);
      case "removemember", "removemembers", "forceremovemember", "forceremovemembers" ->
          named.forEach(members::remove);
      case "addmember", "replacemember" -> {
        if (!one) {
          return null;
        }
        members.put(named.get(0), args.get(2));
      }
      default -> {
        return one && name.equals("trymember")
            ? members.getOrDefault(named.get(0), args.get(2))
            : null;
      }
    }
    return struct(members);
  }

  private static @Nullable Value combined(Map<String, Value> members, List<Value> others) {
    for (Value other : others) {
      Map<String, Value> more = membersOf(other);
      if (more == null) {
        return null;
      }
      members.putAll(more);
    }
    return struct(members);
  }

  private static @Nullable Map<String, Value> membersOf(Value value) {
    if (!(value instanceof Group group)
        || group.shape() != Term.Shape.STRUCT
        || group.names().contains(Slot.UNKNOWN_COLUMNS)) {
      return null;
    }
    Map<String, Value> members = new LinkedHashMap<>();
    for (int index = 0; index < group.items().size(); index++) {
      members.put(group.names().get(index), group.items().get(index));
    }
    return members;
  }

  /** One constant name or a list of them. */
  private static @Nullable List<String> namesIn(Value value) {
    List<String> names = new ArrayList<>();
    for (Value item : value instanceof Group group ? group.items() : List.of(value)) {
      if (!(item.known() instanceof String name)) {
        return null;
      }
      names.add(name);
    }
    return names;
  }

  private static Value struct(Map<String, Value> members) {
    return Group.of(
        Term.Shape.STRUCT, List.copyOf(members.keySet()), List.copyOf(members.values()));
  }
}

package io.plansim.internal.engine.yql.bind.expression;

import io.plansim.internal.engine.Rejection;
import io.plansim.internal.engine.yql.bind.relation.BindingState;
import io.plansim.internal.engine.yql.bind.relation.Scalars;
import io.plansim.internal.engine.yql.bind.value.ColumnScope;
import io.plansim.internal.engine.yql.bind.value.Slot;
import io.plansim.internal.engine.yql.bind.value.Type;
import io.plansim.internal.engine.yql.bind.value.Value;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.input.Position;
import io.plansim.internal.settings.Affects;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolves the name of a column. */
public final class ColumnLookup {
  private final BindingState binding;

  /** The scopes of the queries around the one being bound, to recognise a correlated subquery. */
  private final Deque<ColumnScope> enclosing = new ArrayDeque<>();

  ColumnLookup(BindingState binding) {
    this.binding = binding;
  }

  public void enter(ColumnScope scope) {
    enclosing.push(scope);
  }

  public void leave() {
    enclosing.pop();
  }

  /** Null if the scope has no such column, and no input with unknown columns. */
  public @Nullable Value find(ColumnScope scope, String name, Position position) {
    Value shadow = scope.shadow(name);
    if (shadow != null) {
      return shadow;
    }
    List<Slot> slots = scope.named(name);
    if (slots.isEmpty() && name.indexOf('.') > 0) {
      // A selected a.x may be known further out as either x or `a.x`.
      slots = scope.named(name.substring(name.indexOf('.') + 1));
    }
    if (slots.isEmpty()) {
      List<Slot> open = scope.named(Slot.UNKNOWN_COLUMNS);
      return open.isEmpty() ? null : oneOfUnknown(open.get(0), name, position);
    }
    if (slots.size() > 1 && !scope.areOneKey(slots)) {
      String alias =
          scope.aliases().stream()
              .filter(one -> scope.columnsOf(one).containsKey(name))
              .findFirst()
              .orElse("t");
      throw new InputException(
          position,
          "several inputs have a column " + name + "; say which, as in " + alias + "." + name);
    }
    return merged(slots, position);
  }

  /** The value of join keys that share a name. */
  public Value.Scalar merged(List<Slot> slots, Position position) {
    Scalars scalars = binding.scalars();
    for (Slot slot : slots) {
      if (!binding.isPadded(slot)) {
        return scalars.ref(slot);
      }
    }
    List<Value.Scalar> refs = slots.stream().map(scalars::ref).toList();
    return refs.size() == 1
        ? refs.get(0)
        : scalars.call(Op.COALESCE, "COALESCE", refs.get(0).type(), refs, position);
  }

  public Value resolve(ColumnScope scope, String name, Position position) {
    Value value = find(scope, name, position);
    if (value == null) {
      throw unknown(scope, name, position);
    }
    return value;
  }

  /** {@code alias.name}; null if it is rather a member of a column called like the alias. */
  @Nullable Value qualified(ColumnScope scope, String alias, String name, Position position) {
    Map<String, Slot> columns = scope.columnsOf(alias);
    Slot slot = columns.get(name);
    if (slot != null) {
      return binding.scalars().ref(slot);
    }
    if (!scope.named(alias).isEmpty() || scope.shadow(alias) != null) {
      return null;
    }
    Slot open = columns.get(Slot.UNKNOWN_COLUMNS);
    if (open != null) {
      return oneOfUnknown(open, name, position);
    }
    if (scope.aliases().contains(alias)) {
      String hint = Nearest.hint(name, columns.keySet());
      throw new InputException(position, alias + " has no column " + name + hint);
    }
    if (!scope.named(Slot.UNKNOWN_COLUMNS).isEmpty()) {
      return null;
    }
    rejectIf(outer -> outer.aliases().contains(alias), alias, position);
    String hint = Nearest.hint(alias, scope.aliases());
    throw new InputException(
        position,
        "no input here is called "
            + alias
            + (hint.isEmpty() ? "; a SEMI or ONLY join keeps only one side's columns" : hint));
  }

  private Value oneOfUnknown(Slot open, String name, Position position) {
    binding.doubt(
        "some columns come from a function or schema that plansim cannot see into",
        Affects.JOIN,
        Affects.SORT,
        Affects.AGGREGATE,
        Affects.FUSION);
    List<Value> row = List.of(binding.scalars().ref(open));
    return binding.scalars().function("." + name, Type.UNKNOWN, row, position);
  }

  public InputException unknown(ColumnScope scope, String name, Position position) {
    rejectIf(outer -> !outer.named(name).isEmpty(), name, position);
    String hint =
        scope.aliases().isEmpty()
            ? "; no FROM clause reaches this place"
            : Nearest.hint(name, scope.names());
    return new InputException(position, "unknown column " + name + hint);
  }

  private void rejectIf(Predicate<ColumnScope> hasIt, String name, Position position) {
    if (enclosing.stream().anyMatch(hasIt)) {
      throw new Rejection(
          "correlated-subquery",
          name + " belongs to the outer query, and YQL has no correlated subqueries; use a join",
          position);
    }
  }
}

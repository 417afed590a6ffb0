package io.plansim.internal.engine.yql.bind;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.yql.bind.Relations.Computed;
import io.plansim.internal.engine.yql.logical.Node;
import io.plansim.internal.engine.yql.syntax.Query;
import io.plansim.internal.input.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * UNION, INTERSECT and EXCEPT. Columns match by name, and one that an input lacks is NULL there.
 */
final class SetOperations {
  private final Binding binding;

  SetOperations(Binding binding) {
    this.binding = binding;
  }

  Relation bind(Query.SetOperation operation, Env env) {
    Position position = operation.position();
    List<Relation> inputs = new ArrayList<>();
    for (Query operand : operation.operands()) {
      Relation rows = binding.queries().nested(operand, env);
      if (!inputs.isEmpty() && env.dialect().has(Dialect.Flag.POSITIONAL_UNION_ALL)) {
        List<String> names = inputs.get(0).slots().stream().map(Slot::name).toList();
        rows = binding.queries().sources().renamed(rows, names, operand.position());
      }
      inputs.add(rows);
    }
    if (operation.kind() != Query.SetKind.UNION) {
      return byCounting(operation, inputs);
    }
    Relation union = unionByName(inputs, position);
    return operation.all() ? union : binding.relations().distinct(union, position);
  }

  Relation unionByName(List<Relation> inputs, Position position) {
    return union(inputs, slot -> slot.hidden() ? null : slot.name(), position);
  }

  /** {@code identity} says which columns are the same, or gives null to leave one out. */
  Relation union(
      List<Relation> inputs, Function<Slot, @Nullable Object> identity, Position position) {
    Map<Object, Slot> merged = new LinkedHashMap<>();
    List<Map<Object, Integer>> places = new ArrayList<>();
    for (Relation input : inputs) {
      Map<Object, Integer> place = new HashMap<>();
      for (int i = 0; i < input.slots().size(); i++) {
        Slot slot = input.slots().get(i);
        Object key = identity.apply(slot);
        if (key != null) {
          place.put(key, i);
          merged.merge(
              key,
              slot,
              (first, next) ->
                  new Slot(
                      first.number(), first.name(), first.type().or(next.type()), first.hidden()));
        }
      }
      places.add(place);
    }
    binding.spend((long) merged.size() * inputs.size(), position);
    List<List<Integer>> positions =
        places.stream()
            .map(
                place ->
                    merged.keySet().stream()
                        .map(key -> place.getOrDefault(key, Node.Union.ABSENT))
                        .toList())
            .toList();
    List<Slot> slots = new ArrayList<>();
    merged.forEach(
        (key, slot) ->
            slots.add(
                places.stream().allMatch(place -> place.containsKey(key))
                    ? slot
                    : slot.asNullable()));
    return binding.relations().over(inputs, position).build(new Operator.Union(positions), slots);
  }

  /** Each row is marked with its side; equal rows are then grouped and their marks counted. */
  private Relation byCounting(Query.SetOperation operation, List<Relation> inputs) {
    Position position = operation.position();
    Relations relations = binding.relations();
    binding.warn(
        "assumed",
        operation.kind()
            + " is planned as one aggregation over both inputs, which is not confirmed",
        position);
    List<Relation> marked = new ArrayList<>();
    for (Relation input : inputs) {
      Computed side = relations.computed("_yql_side", Value.of(marked.size()), false, position);
      marked.add(relations.extend(input, List.of(side), position));
    }
    Relation union = unionByName(marked, position);
    Map<Boolean, List<Slot>> isSide =
        union.slots().stream()
            .collect(Collectors.partitioningBy(slot -> slot.name().equals("_yql_side")));
    List<Slot> keys = requireNonNull(isSide.get(false));
    Slot counts = binding.newSlot("counts", Type.UINT64, true, position);

    Relations.Builder builder = relations.over(union, position);
    RexNode side = builder.place(binding.scalars().ref(requireNonNull(isSide.get(true)).get(0)));
    Operator aggregate =
        new Operator.Aggregate(
            keys.stream().map(builder::positionOf).toList(),
            List.of(new Operator.Call("SUM", List.of(side), false, true)),
            false);
    Relation counted =
        builder.build(aggregate, Stream.concat(keys.stream(), Stream.of(counts)).toList());
    Value test =
        binding
            .scalars()
            .function(
                operation.kind().name(),
                Type.BOOL,
                List.of(binding.scalars().ref(counts)),
                position);
    return relations.keep(
        relations.filter(counted, List.of(new Relations.Test(test, position))), keys, position);
  }
}

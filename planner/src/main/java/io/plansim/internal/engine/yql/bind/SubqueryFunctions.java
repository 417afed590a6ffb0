package io.plansim.internal.engine.yql.bind;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The built-in functions that make a subquery template of others. */
final class SubqueryFunctions {
  private final Binding binding;

  SubqueryFunctions(Binding binding) {
    this.binding = binding;
  }

  @Nullable Value fold(String name, List<Value> args, Position position) {
    return switch (name) {
      case "subqueryextend", "subqueryunionall", "subquerymerge", "subqueryunionmerge" ->
          new Value.Template(
              () -> union(args, template -> rows(template, List.of(), position), position));
      case "subqueryextendfor",
          "subqueryunionallfor",
          "subquerymergefor",
          "subqueryunionmergefor" ->
          args.size() == 2 ? new Value.Template(() -> forEach(args, position)) : null;
      case "subqueryorderby", "subqueryassumeorderby" ->
          args.size() == 2
              ? new Value.Template(() -> sorted(args, name.contains("assume"), position))
              : null;
      default -> null;
    };
  }

  private Relation rows(Value template, List<Value> args, Position position) {
    return binding
        .queries()
        .sources()
        .rowsOf(binding.calls().apply(template, args, position), position);
  }

  private Relation forEach(List<Value> args, Position position) {
    List<Value> items =
        binding.expressions().items(args.get(0), position, "the list of subqueries");
    if (items.isEmpty()) {
      throw new InputException(position, "the list of subqueries is empty");
    }
    return union(items, item -> rows(args.get(1), List.of(item), position), position);
  }

  private Relation union(List<Value> items, Function<Value, Relation> rows, Position position) {
    List<Relation> inputs = new ArrayList<>();
    for (Value item : items) {
      inputs.add(rows.apply(item));
    }
    return binding.queries().sets().unionByName(inputs, position);
  }

  /** The keys are pairs of a column's name and whether it ascends. */
  private Relation sorted(List<Value> args, boolean assumed, Position position) {
    Expressions expressions = binding.expressions();
    Relation input = rows(args.get(0), List.of(), position);
    Scope scope = Scope.of("", input.slots());
    Relations.Builder builder = binding.relations().over(input, position);
    List<Operator.Order> keys = new ArrayList<>();
    for (Value key : expressions.items(args.get(1), position, "the list of sort keys")) {
      Value name = expressions.operations().member(key, Value.of(0), position);
      Value ascending = expressions.operations().member(key, Value.of(1), position);
      Value column =
          binding
              .columns()
              .resolve(scope, expressions.text(name, position, "a sort key"), position);
      keys.add(new Operator.Order(builder.place(column), Boolean.FALSE.equals(ascending.known())));
    }
    return keys.isEmpty() ? input : builder.build(new Operator.Sort(keys, assumed), input.slots());
  }
}

package io.plansim.internal.engine.yql.bind.query;

import io.plansim.internal.engine.yql.bind.expression.TermBinder;
import io.plansim.internal.engine.yql.bind.relation.BindingState;
import io.plansim.internal.engine.yql.bind.relation.RelOperator;
import io.plansim.internal.engine.yql.bind.relation.Relations;
import io.plansim.internal.engine.yql.bind.value.BoundRelation;
import io.plansim.internal.engine.yql.bind.value.ColumnScope;
import io.plansim.internal.engine.yql.bind.value.Value;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The built-in functions that make a subquery template of others. */
final class SubqueryFunctions {
  private final BindingState binding;
  private final TermBinder terms;
  private final QueryBinder queries;

  SubqueryFunctions(QueryBinder queries) {
    this.binding = queries.terms().binding();
    this.terms = queries.terms();
    this.queries = queries;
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

  private BoundRelation rows(Value template, List<Value> args, Position position) {
    return queries.sources().rowsOf(terms.calls().apply(template, args, position), position);
  }

  private BoundRelation forEach(List<Value> args, Position position) {
    List<Value> items = terms.items(args.get(0), position, "the list of subqueries");
    if (items.isEmpty()) {
      throw new InputException(position, "the list of subqueries is empty");
    }
    return union(items, item -> rows(args.get(1), List.of(item), position), position);
  }

  private BoundRelation union(
      List<Value> items, Function<Value, BoundRelation> rows, Position position) {
    List<BoundRelation> inputs = new ArrayList<>();
    for (Value item : items) {
      inputs.add(rows.apply(item));
    }
    return binding.unions().byName(inputs, position);
  }

  /** The keys are pairs of a column's name and whether it ascends. */
  private BoundRelation sorted(List<Value> args, boolean assumed, Position position) {
    BoundRelation input = rows(args.get(0), List.of(), position);
    ColumnScope scope = ColumnScope.of("", input.slots());
    Relations.Builder builder = binding.relations().over(input, position);
    List<RelOperator.Order> keys = new ArrayList<>();
    for (Value key : terms.items(args.get(1), position, "the list of sort keys")) {
      Value name = terms.operators().member(key, Value.of(0), position);
      Value ascending = terms.operators().member(key, Value.of(1), position);
      Value column =
          terms.columns().resolve(scope, terms.text(name, position, "a sort key"), position);
      keys.add(
          new RelOperator.Order(builder.place(column), Boolean.FALSE.equals(ascending.known())));
    }
    return keys.isEmpty()
        ? input
        : builder.build(new RelOperator.Sort(keys, assumed), input.slots());
  }
}

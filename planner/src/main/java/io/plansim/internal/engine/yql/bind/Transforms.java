package io.plansim.internal.engine.yql.bind;

import io.plansim.internal.catalog.ColumnType.Kind;
import io.plansim.internal.engine.yql.syntax.From;
import io.plansim.internal.engine.yql.syntax.Query;
import io.plansim.internal.engine.yql.syntax.Term;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import java.util.ArrayList;
import java.util.List;

/** PROCESS and REDUCE, whose functions are opaque. Several inputs are read as their union. */
final class Transforms {
  private final Binding binding;

  Transforms(Binding binding) {
    this.binding = binding;
  }

  Relation bind(Query.Transform transform, Env env) {
    Position position = transform.position();
    List<Relation> inputs = new ArrayList<>();
    for (From.Input input : transform.inputs()) {
      inputs.add(binding.queries().sources().bind(input, env));
    }
    Relation rows =
        inputs.size() == 1 ? inputs.get(0) : binding.queries().sets().unionByName(inputs, position);
    if (transform.using().isEmpty() && inputs.size() > 1) {
      throw new InputException(position, "PROCESS of several tables without USING is not modelled");
    }
    Site site = Site.of(env, Scope.of(Sources.aliasOf(transform.inputs().get(0)), rows.slots()));
    if (transform.where().isPresent()) {
      rows = new Conditions(binding).where(rows, transform.where().get(), site);
    }
    if (transform.using().isEmpty()) {
      return binding.relations().keep(rows, rows.visible(), position);
    }
    Term using = transform.using().get();
    rows =
        transform.keys().isEmpty()
            ? process(rows, using, site, position)
            : reduce(rows, transform, using, site);
    if (transform.having().isEmpty()) {
      return rows;
    }
    return new Conditions(binding)
        .where(rows, transform.having().get(), Site.of(env, Scope.of("", rows.slots())));
  }

  private Relation process(Relation input, Term using, Site site, Position position) {
    Value.Scalar result = binding.expressions().scalar(using, site);
    Relations.Builder builder = binding.relations().over(input, position);
    Operator process =
        new Operator.Transform(builder.place(result), !result.type().is(Kind.STRUCT));
    return builder.build(process, columnsOf(result.type(), position));
  }

  private Relation reduce(Relation input, Query.Transform transform, Term using, Site site) {
    Position position = transform.position();
    Scalars scalars = binding.scalars();
    List<Relations.Computed> computedKeys = new ArrayList<>();
    List<Slot> keys = new ArrayList<>();
    for (Term key : transform.keys()) {
      keys.add(
          Joins.key(binding, binding.expressions().bind(key, site), computedKeys, key.position()));
    }
    List<Value.Scalar> presort = new ArrayList<>();
    transform
        .presort()
        .forEach(order -> presort.add(binding.expressions().scalar(order.value(), site)));
    if (!(using instanceof Term.Call call)) {
      throw new InputException(using.position(), "USING takes a call, such as $f(TableRow())");
    }

    // The call as written names one row's value; the function gets the key and a stream of those.
    List<Value> row = binding.calls().arguments(call, site);
    Value stream = scalars.function("Stream", ResultTypes.common(row).list(), row, position);
    Value function = binding.expressions().bind(call.callee(), site);
    List<Value> args =
        function instanceof Value.Closure closure && closure.lambda().parameters().size() == 1
            ? List.of(stream)
            : List.of(
                scalars.argument(keys.size() == 1 ? keys.get(0).type() : Type.UNKNOWN, position),
                stream);
    Value.Scalar result = scalars.of(binding.calls().apply(function, args, position), position);

    Relations.Builder builder =
        binding
            .relations()
            .over(binding.relations().extend(input, computedKeys, position), position);
    Operator reduce =
        new Operator.Reduce(
            keys.stream().map(builder::positionOf).distinct().toList(),
            builder.orders(presort, transform.presort()),
            builder.place(
                scalars.function("Reduce", Type.UNKNOWN, List.of(result, stream), position)));
    return builder.build(reduce, columnsOf(result.type(), position));
  }

  private List<Slot> columnsOf(Type result, Position position) {
    return new LiteralRows(binding)
        .columnsOf(result.is(Kind.LIST) ? result.item() : result, position);
  }
}

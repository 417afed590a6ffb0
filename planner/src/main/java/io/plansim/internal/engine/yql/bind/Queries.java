package io.plansim.internal.engine.yql.bind;

import io.plansim.internal.engine.Rejection;
import io.plansim.internal.engine.yql.syntax.Query;
import io.plansim.internal.engine.yql.syntax.Term;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Binds a query of any form. */
final class Queries {
  private final Binding binding;
  private final Sources sources;
  private final SetOperations sets;

  Queries(Binding binding) {
    this.binding = binding;
    this.sources = new Sources(binding);
    this.sets = new SetOperations(binding);
  }

  Sources sources() {
    return sources;
  }

  SetOperations sets() {
    return sets;
  }

  /** The query of a statement, whose order counts. */
  Relation outermost(Query query, Env env) {
    return bind(query, env, true);
  }

  Relation nested(Query query, Env env) {
    return bind(query, env, !env.dialect().has(Dialect.Flag.UNORDERED_SUBQUERIES));
  }

  private Relation bind(Query query, Env env, boolean orderCounts) {
    binding.enter(query.position());
    Relation rows;
    if (query instanceof Query.Select select) {
      rows = new SelectBlock(binding, select, env).bind(null);
    } else if (query instanceof Query.Ordered ordered) {
      rows = limited(sorted(ordered, env, orderCounts), ordered, env);
    } else if (query instanceof Query.Enclosed enclosed) {
      rows = bind(enclosed.query(), env, orderCounts);
    } else if (query instanceof Query.SetOperation operation) {
      rows = sets.bind(operation, env);
    } else if (query instanceof Query.Values values) {
      rows = new LiteralRows(binding).values(values, env);
    } else {
      rows = new Transforms(binding).bind((Query.Transform) query, env);
    }
    binding.leave();
    return rows;
  }

  private Relation sorted(Query.Ordered ordered, Env env, boolean orderCounts) {
    boolean dropped = !orderCounts && !ordered.assumed() && ordered.limit().isEmpty();
    if (dropped) {
      binding.warn(
          "order-by-dropped",
          "YQL drops the ORDER BY of a subquery that has no LIMIT",
          ordered.position());
    }
    if (dropped || ordered.orderBy().isEmpty()) {
      return bind(ordered.query(), env, orderCounts);
    }
    if (ordered.query() instanceof Query.Select select) {
      return new SelectBlock(binding, select, env).bind(ordered);
    }
    Relation input = nested(ordered.query(), env);
    Site site = Site.of(env, Scope.of("", input.slots()));
    return sort(input, ordered, sortKeys(ordered, site));
  }

  List<Value.Scalar> sortKeys(Query.Ordered ordered, Site site) {
    List<Value.Scalar> keys = new ArrayList<>();
    for (Query.Order order : ordered.orderBy()) {
      if (order.value() instanceof Term.Numeral number) {
        throw new Rejection(
            "order-by-constant",
            "YQL cannot order by a column's number; name the column",
            number.position());
      }
      keys.add(binding.expressions().scalar(order.value(), site));
    }
    return keys;
  }

  Relation sort(Relation input, Query.Ordered ordered, List<Value.Scalar> keys) {
    Relations.Builder builder = binding.relations().over(input, ordered.position());
    List<Operator.Order> orders = builder.orders(keys, ordered.orderBy());
    return builder.build(new Operator.Sort(orders, ordered.assumed()), input.slots());
  }

  private Relation limited(Relation input, Query.Ordered ordered, Env env) {
    Value limit = amount(ordered.limit(), env);
    Value offset = amount(ordered.offset(), env);
    if (limit.isNull() && offset.isNull()) {
      return input;
    }
    Position position = ordered.limit().map(Term::position).orElse(ordered.position());
    List<Value> unknown =
        Stream.of(limit, offset).filter(value -> !(value instanceof Value.Constant)).toList();
    if (!unknown.isEmpty()) {
      binding.warn(
          "assumed",
          "this LIMIT is no constant, so it is planned as if it kept every row",
          position);
    }
    Relations.Builder builder = binding.relations().over(input, position);
    OptionalLong count = unknown.isEmpty() ? rowCount(limit, position) : OptionalLong.empty();
    Operator take =
        new Operator.Take(count, rowCount(offset, position).orElse(0), builder.place(unknown));
    return builder.build(take, input.slots());
  }

  private Value amount(Optional<Term> term, Env env) {
    return term.isEmpty()
        ? Value.Constant.NULL
        : binding.expressions().bind(term.get(), Site.of(env));
  }

  private static OptionalLong rowCount(Value value, Position position) {
    Object known = value.known();
    if (known == null) {
      return OptionalLong.empty();
    }
    if (!(known instanceof BigDecimal number)
        || !value.type().base().isInteger()
        || number.signum() < 0) {
      throw new InputException(position, "LIMIT and OFFSET take a count of rows, not " + known);
    }
    return OptionalLong.of(number.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
  }
}

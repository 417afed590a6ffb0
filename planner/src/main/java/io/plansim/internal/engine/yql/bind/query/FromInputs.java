package io.plansim.internal.engine.yql.bind.query;

import io.plansim.internal.engine.yql.bind.expression.Site;
import io.plansim.internal.engine.yql.bind.expression.TermBinder;
import io.plansim.internal.engine.yql.bind.relation.BindingState;
import io.plansim.internal.engine.yql.bind.relation.RelOperator;
import io.plansim.internal.engine.yql.bind.relation.Relations.Computed;
import io.plansim.internal.engine.yql.bind.table.TableFunctions;
import io.plansim.internal.engine.yql.bind.value.BoundRelation;
import io.plansim.internal.engine.yql.bind.value.ColumnScope;
import io.plansim.internal.engine.yql.bind.value.Env;
import io.plansim.internal.engine.yql.bind.value.Slot;
import io.plansim.internal.engine.yql.bind.value.Value;
import io.plansim.internal.engine.yql.logical.Sampling;
import io.plansim.internal.engine.yql.syntax.From;
import io.plansim.internal.engine.yql.syntax.Term;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Units;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One input of a FROM clause, with its sample and its FLATTEN. */
public final class FromInputs {
  private static final double PERCENT = 100;

  private final BindingState binding;
  private final TermBinder terms;
  private final QueryBinder queries;

  FromInputs(QueryBinder queries) {
    this.binding = queries.terms().binding();
    this.terms = queries.terms();
    this.queries = queries;
  }

  /** The alias as written, else the table's name or the {@code $name}; empty if there is none. */
  static String aliasOf(From.Input input) {
    Term source = input.relation().value();
    if (!input.alias().isEmpty()) {
      return input.alias();
    }
    return source instanceof Term.Variable variable ? variable.name() : Term.nameOf(source);
  }

  public BoundRelation bind(From.Input input, Env env) {
    Position position = input.position();
    BoundRelation rows = relation(input.relation(), env);
    if (!input.alias().isEmpty() && !(input.relation().value() instanceof Term.Variable)) {
      binding.relations().name(rows, input.alias());
    }
    rows = renamed(binding.relations().anew(rows, position), input.columnNames(), position);
    if (input.sample().isPresent()) {
      RelOperator sample = new RelOperator.Sample(sampling(input.sample().get(), env));
      rows = binding.relations().over(rows, position).build(sample, rows.slots());
    }
    if (input.flatten().isPresent()) {
      Site site = Site.of(env, ColumnScope.of(aliasOf(input), rows.slots()));
      rows = new Flattening(terms).apply(rows, input.flatten().get(), site);
    }
    return rows;
  }

  private BoundRelation relation(From.Relation written, Env env) {
    Term term = written.value();
    if (term instanceof Term.Call call && call.callee() instanceof Term.Name function) {
      return new TableFunctions(terms, queries.tables(), written, env).bind(function.name(), call);
    }
    Value value =
        term instanceof Term.Name name ? Value.of(name.name()) : terms.bind(term, Site.of(env));
    if (value instanceof Value.Constant || value instanceof Value.Scalar) {
      String path = terms.text(value, term.position(), "the table's path");
      return queries.tables().read(List.of(written.temporary() ? "@" + path : path), written, env);
    }
    for (Term.Item hint : written.hints()) {
      binding.assumed(
          "hint-ignored",
          "the hint " + hint.name() + " on a subquery is not modelled",
          written.position());
    }
    return rowsOf(value, term.position());
  }

  BoundRelation rowsOf(Value value, Position position) {
    if (value instanceof Value.Rows rows) {
      return rows.relation();
    }
    if (value instanceof Value.Imported symbol) {
      throw new InputException(position, symbol.absence());
    }
    String cure =
        value instanceof Value.Group
            ? "; read a list with AS_TABLE(...)"
            : value instanceof Value.Action ? "; call a template, as in $name()" : "";
    throw new InputException(
        position, "this is no table or subquery that plansim can see into" + cure);
  }

  /** Gives the first columns other names. */
  public BoundRelation renamed(BoundRelation rows, List<String> names, Position position) {
    if (names.isEmpty()) {
      return rows;
    }
    List<Slot> slots = rows.visible();
    if (binding.listingOnly() && names.size() > slots.size()) {
      return rows;
    }
    if (names.size() > slots.size() || Set.copyOf(names).size() < names.size()) {
      throw new InputException(
          position,
          "these column names do not fit the "
              + Units.count(slots.size(), "column")
              + " that they rename");
    }
    List<Computed> columns = new ArrayList<>();
    for (int i = 0; i < slots.size(); i++) {
      String name = i < names.size() ? names.get(i) : slots.get(i).name();
      columns.add(
          binding.relations().computed(name, binding.scalars().ref(slots.get(i)), false, position));
    }
    return binding.relations().project(rows, columns, position);
  }

  private Sampling sampling(From.Sample sample, Env env) {
    Position position = sample.amount().position();
    Value amount = terms.bind(sample.amount(), Site.of(env));
    if (!(amount.known() instanceof BigDecimal number)) {
      throw terms.parameters().notConstant(amount, "the sample's size", position);
    }
    double fraction = number.doubleValue() / (sample.percent() ? PERCENT : 1);
    if (fraction < 0 || fraction > 1) {
      throw new InputException(
          position,
          sample.percent() ? "TABLESAMPLE takes 0 to 100 percent" : "SAMPLE takes 0 to 1");
    }
    return new Sampling(fraction, sample.system());
  }
}

package io.plansim.internal.sql.resolve;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.number.Units;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.bind.Binding;
import io.plansim.internal.sql.bind.QueryNode;
import io.plansim.internal.sql.bind.SelectNode;
import io.plansim.internal.sql.bind.SetNode;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Query;
import io.plansim.internal.sql.syntax.Syntax.Select;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves the queries of one statement. */
public final class Resolver {
  private static final Limit DEPTH =
      new Limit("levels of nested queries and expressions in SQL", 400);
  private static final Limit PARTS =
      new Limit(
          "names, constants and operators in one SQL query, aliases, WITH and views expanded",
          200_000);
  private static final int LEVELS_OF_A_QUERY = 3;

  final Dialect dialect;
  final Vocabulary vocabulary;
  final TableLookup lookup;
  final Binding binding = new Binding();
  private int parts;
  private int depth;

  public Resolver(Dialect dialect, Vocabulary vocabulary, TableLookup lookup) {
    this.dialect = dialect;
    this.vocabulary = vocabulary;
    this.lookup = lookup;
  }

  public LogicalQuery bind(Query query, Collection<Syntax.NamedQuery> views) {
    return SqlErrors.withinStack(
        query.at(), () -> binding.lower(query(query, Definitions.of(views, dialect), null)));
  }

  /** {@code outer} is the SELECT whose expression holds the query. */
  QueryNode query(Query query, Definitions definitions, @Nullable Scope outer) {
    if (query instanceof Syntax.With with) {
      return query(with.body(), definitions.with(with), outer);
    }
    return nested(LEVELS_OF_A_QUERY, query.at(), () -> body(query, definitions, outer));
  }

  private QueryNode body(Query query, Definitions definitions, @Nullable Scope outer) {
    if (query instanceof Syntax.SetOperation operation) {
      return setOperation(operation, definitions, outer);
    }
    Select select;
    if (query instanceof Syntax.Values values) {
      select = Select.of(query.at(), values.rows().get(0), null);
    } else if (query instanceof Syntax.Sorted sorted) {
      select =
          Select.everythingIn(new Syntax.Subquery(query.at(), sorted.query()))
              .with(query.at(), sorted.ending());
    } else {
      select = (Select) query;
    }
    boolean onlySorts =
        query instanceof Syntax.Sorted sorted && sorted.query() instanceof Syntax.SetOperation;
    SelectNode node =
        new SelectResolver(new Scope(this, select, definitions, outer), select).resolve(onlySorts);
    return query instanceof Syntax.Values values
        ? node.asFirstOfValues(values.rows().size())
        : node;
  }

  private QueryNode setOperation(
      Syntax.SetOperation operation, Definitions definitions, @Nullable Scope outer) {
    List<QueryNode> branches = new ArrayList<>();
    for (Query input : operation.inputs()) {
      QueryNode branch = query(input, definitions, outer);
      branches.add(branch);
      int width = branches.get(0).names().size();
      if (branch.names().size() != width) {
        throw new InputException(
            input.at(),
            "this side of %s has %s, but the first has %d"
                .formatted(
                    operation.operator(), Units.count(branch.names().size(), "column"), width));
      }
    }
    return new SetNode(operation.operator(), operation.all(), branches, operation.at());
  }

  /** Resolves one more part within the limits, which a chain of aliases could otherwise explode. */
  <T> T nested(int levels, Position at, Supplier<T> work) {
    PARTS.check(++parts, at);
    depth += levels;
    DEPTH.check(depth, at);
    T resolved = work.get();
    depth -= levels;
    return resolved;
  }
}

package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.number.Units;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.bind.Binder;
import io.plansim.internal.sql.bind.ParsedQuery;
import io.plansim.internal.sql.bind.Tables;
import io.plansim.internal.sql.clickhouse.Syntax.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Turns a query into standard Calcite nodes, and has the shared front end bind them. Aliases and
 * WITH queries are spelled out and every column is qualified, because ClickHouse resolves names
 * otherwise than Calcite does.
 */
final class Lowering {
  private static final Limit NODES =
      new Limit("expressions and tables after aliases and WITH queries are spelled out", 200_000);
  private static final Limit SELECTS =
      new Limit("SELECTs after WITH queries are spelled out", 1_000);
  private static final Limit DEPTH =
      new Limit("levels of nesting after aliases and WITH queries are spelled out", 150);

  /** A lowered query, and the names of its columns. */
  record Lowered(SqlNode node, List<String> columns) {}

  private record Registered(Map<String, Table> tables) implements Tables {
    @Override
    public Optional<Table> find(List<String> name) {
      return Optional.ofNullable(tables.get(name.get(0)));
    }

    @Override
    public List<String> names() {
      return List.of();
    }
  }

  /** The aggregates called, in lower case: with combinators there is no end to their names. */
  final Set<String> aggregates = new HashSet<>();

  final TableLookup lookup;
  final Annotations annotations = new Annotations();

  /** By the name that the lowered query uses. */
  private final Map<String, Table> tables = new HashMap<>();

  private int nodes;
  private int selects;
  private int depth;

  Lowering(TableLookup lookup) {
    this.lookup = lookup;
  }

  BoundQuery bind(Query query) {
    SqlNode lowered = query(query, Definitions.NONE, null).node();
    Source source = query.at().source();
    ParsedQuery parsed =
        new ParsedQuery(lowered, pos -> Nodes.position(pos, source), UnaryOperator.identity());
    Dialect dialect = new Dialect(Dialect.Casing.SENSITIVE, aggregates);
    return annotations.applyTo(Binder.bind(parsed, dialect, new Registered(tables), Map.of()));
  }

  /** The name under which the front end finds a table. */
  String register(Table table) {
    String name = table.name();
    while (!tables.computeIfAbsent(name, unused -> table).equals(table)) {
      name += "'";
    }
    return name;
  }

  Lowered query(Query query, Definitions definitions, @Nullable Scope outer) {
    return nested(
        query.at(),
        () -> {
          if (query instanceof Syntax.With with) {
            return query(with.body(), definitions.with(with), outer);
          }
          if (query instanceof Syntax.SetOperation operation) {
            return setOperation(operation, definitions, outer);
          }
          SELECTS.check(++selects, query.at());
          return new SelectLowering(this, (Syntax.Select) query, definitions, outer).lower();
        });
  }

  private Lowered setOperation(
      Syntax.SetOperation operation, Definitions definitions, @Nullable Scope outer) {
    List<SqlNode> inputs = new ArrayList<>();
    List<String> columns = List.of();
    for (Query input : operation.inputs()) {
      Lowered lowered = query(input, definitions, outer);
      columns = inputs.isEmpty() ? lowered.columns() : columns;
      if (lowered.columns().size() != columns.size()) {
        throw new InputException(
            input.at(),
            "this side of %s has %s, but the first has %d"
                .formatted(
                    operation.operator(),
                    Units.count(lowered.columns().size(), "column"),
                    columns.size()));
      }
      inputs.add(lowered.node());
    }
    return new Lowered(Nodes.setOperation(operation, inputs), columns);
  }

  /** Lowers one node within the limits, which a chain of aliases could otherwise explode. */
  <T> T nested(Position at, Supplier<T> lowering) {
    NODES.check(++nodes, at);
    DEPTH.check(++depth, at);
    T lowered = lowering.get();
    depth--;
    return lowered;
  }
}

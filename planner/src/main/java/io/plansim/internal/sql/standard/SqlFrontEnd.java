package io.plansim.internal.sql.standard;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Insert;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.Statement;
import io.plansim.internal.sql.resolve.Resolver;
import io.plansim.internal.sql.resolve.TableReferences;
import io.plansim.internal.sql.resolve.Vocabulary;
import io.plansim.internal.sql.syntax.Syntax;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Binds the statements of one script, in order. It remembers the script's views. */
public final class SqlFrontEnd {
  private final Dialect dialect;
  private final Vocabulary functions;
  private final CatalogTables tables;
  private final Map<String, Syntax.NamedQuery> views = new LinkedHashMap<>();

  public SqlFrontEnd(Dialect dialect, Catalog catalog) {
    this.dialect = dialect;
    this.functions = new StandardFunctions(dialect);
    this.tables = new CatalogTables(catalog, dialect);
  }

  /** The statement as a tree; empty if it only creates or drops a view. */
  public Optional<LogicalQuery> bind(Statement statement) {
    if (!(run(statement) instanceof Parsed.Plan plan)) {
      return Optional.empty();
    }
    LogicalQuery query =
        new Resolver(dialect, functions, tables).bind(plan.query(), views.values());
    return Optional.of(
        plan.target() == null
            ? query
            : query.withRoot(written(query.root(), plan.target(), statement.position())));
  }

  /** The tables that some statements read, by the names that they give them. */
  public static List<String> tablesIn(List<Statement> statements, Dialect dialect) {
    SqlFrontEnd script = new SqlFrontEnd(dialect, Catalog.EMPTY);
    Set<String> names = new LinkedHashSet<>();
    TableReferences references =
        new TableReferences(
            dialect,
            script.functions,
            name -> names.add(String.join(".", name)),
            script.tables::called);
    for (Statement statement : statements) {
      if (script.run(statement) instanceof Parsed.Plan plan) {
        references.in(plan.query(), script.views.values());
      }
    }
    return List.copyOf(names);
  }

  /** Parses a statement, and applies it if it changes what the script has defined. */
  private Parsed run(Statement statement) {
    Parsed parsed =
        SqlErrors.withinStack(
            statement.position(), new StatementParser(statement, dialect)::statement);
    if (parsed instanceof Parsed.CreateView create) {
      views.put(dialect.key(create.view().name()), create.view());
    } else if (parsed instanceof Parsed.Drop drop) {
      views.remove(dialect.key(drop.name()));
    }
    return parsed;
  }

  private LogicalNode written(LogicalNode query, Parsed.Target target, Position position) {
    Table table = tables.find(target.name()).orElse(null);
    List<String> partitionedBy =
        table == null || target.mode() == Insert.Mode.CREATE
            ? target.partitionedBy()
            : table.partitionedBy();
    return new Insert(
        query,
        target.mode(),
        String.join(".", target.name()),
        table,
        target.columns(),
        partitionedBy,
        position);
  }
}

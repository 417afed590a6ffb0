package io.plansim.internal.sql;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Insert;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.sql.bind.Binder;
import io.plansim.internal.sql.bind.Definition;
import io.plansim.internal.sql.bind.ParsedQuery;
import io.plansim.internal.sql.bind.Tables;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Binds the statements of one script, in order. It remembers the script's views. */
public final class SqlFrontEnd {
  private final Dialect dialect;
  private final Tables tables;
  private final Map<String, Definition> views = new HashMap<>();
  private final Map<Integer, JoinKind> joinKinds = new HashMap<>();

  public SqlFrontEnd(Dialect dialect, Catalog catalog) {
    this.dialect = dialect;
    this.tables = Tables.of(catalog, dialect);
  }

  /** The statement as a tree; empty if it only creates or drops a view. */
  public Optional<LogicalQuery> bind(Statement statement) {
    StatementHead head = StatementHead.of(statement, dialect);
    if (head.action() == StatementHead.Action.DROP_VIEW) {
      views.remove(viewKey(head));
      return Optional.empty();
    }
    BabelText text = new BabelText(statement, head.queryStart());
    joinKinds.putAll(text.joinKinds());
    ParsedQuery parsed =
        SqlErrors.withinStack(
            statement.position(), () -> BabelParser.parse(statement, text, dialect));
    if (head.action() == StatementHead.Action.CREATE_VIEW) {
      views.put(viewKey(head), Definition.view(parsed, head.columns(), views));
      return Optional.empty();
    }
    LogicalQuery query = Binder.bind(parsed, dialect, tables, views);
    LogicalNode root =
        joinKinds.isEmpty() ? query.root() : query.root().rewrite(this::withWrittenKind);
    return Optional.of(query.withRoot(written(root, head, statement.position())));
  }

  /** The tables that some statements read, by the names that they give them. */
  public static List<String> tablesIn(List<Statement> statements, Dialect dialect) {
    Set<String> names = new LinkedHashSet<>();
    Set<String> views = new HashSet<>();
    for (Statement statement : statements) {
      StatementHead head = StatementHead.of(statement, dialect);
      if (head.action() != StatementHead.Action.DROP_VIEW) {
        BabelText text = new BabelText(statement, head.queryStart());
        SqlErrors.withinStack(
                statement.position(),
                () -> TableNames.in(BabelParser.parse(statement, text, dialect), dialect))
            .stream()
            .map(parts -> String.join(".", parts))
            .filter(name -> !views.contains(dialect.key(name)))
            .forEach(names::add);
      }
      if (head.action() == StatementHead.Action.CREATE_VIEW) {
        views.add(dialect.key(String.join(".", head.name())));
      }
    }
    return List.copyOf(names);
  }

  private LogicalNode withWrittenKind(LogicalNode node) {
    return node instanceof Join join
        ? join.with(joinKinds.getOrDefault(join.position().start(), join.kind()), join.condition())
        : node;
  }

  private LogicalNode written(LogicalNode query, StatementHead head, Position position) {
    if (head.action() == StatementHead.Action.QUERY) {
      return query;
    }
    Insert.Mode mode =
        switch (head.action()) {
          case APPEND -> Insert.Mode.APPEND;
          case OVERWRITE -> Insert.Mode.OVERWRITE;
          default -> Insert.Mode.CREATE;
        };
    Table target = tables.find(head.name()).orElse(null);
    List<String> partitionedBy =
        target == null || mode == Insert.Mode.CREATE
            ? head.partitionedBy()
            : target.partitionedBy();
    String name = String.join(".", head.name());
    return new Insert(query, mode, name, target, head.columns(), partitionedBy, position);
  }

  private String viewKey(StatementHead head) {
    return dialect.key(head.name().get(head.name().size() - 1));
  }
}

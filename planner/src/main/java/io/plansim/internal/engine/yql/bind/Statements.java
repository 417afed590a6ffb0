package io.plansim.internal.engine.yql.bind;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.yql.bind.BoundScript.Step;
import io.plansim.internal.engine.yql.logical.Node;
import io.plansim.internal.engine.yql.logical.Pragma;
import io.plansim.internal.engine.yql.logical.Statement;
import io.plansim.internal.engine.yql.syntax.Command;
import io.plansim.internal.engine.yql.syntax.From;
import io.plansim.internal.engine.yql.syntax.Parser;
import io.plansim.internal.engine.yql.syntax.Term;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Runs a script's statements in order, unrolling actions and loops. */
public final class Statements {
  private static final Limit STATEMENTS =
      new Limit("statements in one YQL script once its loops are unrolled", 20_000);

  private final Binding binding;
  private final List<Step> steps = new ArrayList<>();

  /** The queries of a subquery template's body; null outside one. */
  private final @Nullable List<Relation> results;

  private Statements(Binding binding, @Nullable List<Relation> results) {
    this.binding = binding;
    this.results = results;
  }

  /**
   * Binds a script.
   *
   * @param catalog null to find only the paths that it reads
   * @param preamble pragmas of the language that hold from the start
   */
  public static BoundScript bind(
      Source script,
      @Nullable Catalog catalog,
      Map<String, String> parameters,
      List<Pragma> preamble) {
    List<Command> commands = Parser.script(script);
    Binding binding = new Binding(catalog, parameters);
    Env env = Env.empty();
    for (Pragma pragma : preamble) {
      env = binding.pragmas().apply(pragma, env);
    }
    Statements statements = new Statements(binding, null);
    statements.run(commands, env);
    binding.calls().warnOfUnknownFunctions();
    binding.parameters().warnOfUnused();
    return new BoundScript(
        statements.steps,
        binding.relations()::note,
        binding.scalars().subqueries(),
        binding.pragmas().all(),
        binding.udfs().all(),
        binding.pragmas().unmodelledFlags(),
        binding.firstComma(),
        binding.tables().paths(),
        binding.warnings());
  }

  static Relation subqueryBody(Binding binding, Command.Define template, Env env) {
    List<Relation> results = new ArrayList<>();
    new Statements(binding, results).run(template.body(), env);
    if (results.size() != 1) {
      throw new InputException(
          template.position(), "a subquery template must end in exactly one query");
    }
    binding.relations().name(results.get(0), template.name());
    return results.get(0);
  }

  private void run(List<Command> commands, Env start) {
    Env env = start;
    for (Command command : commands) {
      binding.enter(command.position());
      env = run(command, env);
      binding.leave();
    }
  }

  private Env run(Command command, Env env) {
    if (command instanceof Command.Assign assign) {
      return binding.calls().define(assign, env);
    } else if (command instanceof Command.SetPragma pragma) {
      return binding.pragmas().run(pragma, env);
    } else if (command instanceof Command.Use use) {
      return env.on(binding.tables().clusterName(use.cluster(), env));
    } else if (command instanceof Command.Declare declaration) {
      return binding.parameters().declare(declaration, env);
    } else if (command instanceof Command.Define definition) {
      return env.define(definition.name(), new Value.Action(definition, env));
    } else if (command instanceof Command.Import symbols) {
      Env imported = env;
      for (String name : symbols.names()) {
        imported = imported.define(name, new Value.Imported(symbols.library(), name));
      }
      return imported;
    }
    execute(command, env);
    return env;
  }

  private void execute(Command command, Env env) {
    Position position = command.position();
    if (command instanceof Command.Block block) {
      run(block.body(), env.inner());
    } else if (command instanceof Command.Do action) {
      call(action.call(), env);
    } else if (command instanceof Command.If choice) {
      Optional<Command> branch =
          holds(choice.condition(), env) ? Optional.of(choice.then()) : choice.otherwise();
      run(branch.stream().toList(), env);
    } else if (command instanceof Command.For loop) {
      loop(loop, env);
    } else if (results != null && command instanceof Command.Run query) {
      results.add(binding.queries().nested(query.query(), env));
    } else if (results != null) {
      throw new InputException(position, "a subquery template may not write; use DEFINE ACTION");
    } else {
      perform(command, env);
      if (command instanceof Command.Commit || env.dialect().has(Dialect.Flag.AUTO_COMMIT)) {
        binding.tables().writes().commit();
        add(List.of(), rows -> new Statement.Commit(position), position);
      }
    }
  }

  private void perform(Command command, Env env) {
    Position position = command.position();
    if (command instanceof Command.Run query) {
      Relation result = binding.queries().outermost(query.query(), env);
      int pragmas = binding.pragmas().count();
      add(
          List.of(result.rel()),
          rows -> new Statement.Select(position, rows.get(0), pragmas),
          position);
    } else if (command instanceof Command.Insert insert) {
      insert(insert, env);
    } else if (command instanceof Command.Drop drop) {
      String cluster = binding.tables().cluster(drop.target(), env);
      binding
          .tables()
          .writes()
          .drop(cluster, Tables.fullPath(cluster, pathOf(drop.target(), env), env));
    }
  }

  private void add(
      List<RelNode> rows, Function<List<Node>, Statement> statement, Position position) {
    STATEMENTS.check(steps.size() + 1L, position);
    steps.add(new Step(rows, statement));
  }

  private String pathOf(From.Relation target, Env env) {
    String path =
        target.value() instanceof Term.Name name
            ? name.name()
            : binding.expressions().text(target.value(), env, "the table's path");
    return (target.temporary() ? "@" : "") + Selector.of(path).path();
  }

  private void insert(Command.Insert insert, Env env) {
    Position position = insert.position();
    Tables tables = binding.tables();
    Relation query = binding.queries().outermost(insert.query(), env);
    Relation result = binding.queries().sources().renamed(query, insert.columnNames(), position);
    String cluster = tables.cluster(insert.target(), env);
    String written = pathOf(insert.target(), env);
    String path = Tables.fullPath(cluster, written, env);
    if (insert.target().hints().stream().anyMatch(hint -> hint.name().equals("TRUNCATE"))) {
      tables.writes().drop(cluster, path);
    }
    Optional<Table> existing = tables.find(cluster, path).or(() -> tables.find(cluster, written));
    Writes.State before = tables.writes().latest(cluster, path);
    boolean appends = !before.parts().isEmpty() || (existing.isPresent() && !before.replaced());
    tables.writes().append(cluster, path, result);
    int pragmas = binding.pragmas().count();
    add(
        List.of(result.rel()),
        rows ->
            new Statement.Insert(position, rows.get(0), path, cluster, existing, appends, pragmas),
        position);
  }

  private void call(Term term, Env env) {
    Site site = Site.of(env);
    Value callee =
        term instanceof Term.Call call
            ? binding.expressions().bind(call.callee(), site)
            : Value.Constant.NULL;
    if (callee instanceof Value.Imported symbol) {
      throw new InputException(
          term.position(),
          "plansim does not have the library "
              + symbol.library()
              + "; paste the definition of "
              + symbol.name()
              + " in");
    }
    if (!(callee instanceof Value.Action action) || action.definition().subquery()) {
      throw new InputException(
          term.position(), "DO takes the call of an action, as in DO $action()");
    }
    List<Value> args = binding.calls().arguments((Term.Call) term, site);
    Command.Define definition = action.definition();
    run(
        definition.body(),
        binding
            .calls()
            .withArguments(action.env(), definition.parameters(), args, term.position()));
  }

  private boolean holds(Term condition, Env env) {
    Value value = binding.expressions().bind(condition, Site.of(env));
    if (!value.isNull() && !(value.known() instanceof Boolean)) {
      throw binding
          .parameters()
          .notConstant(value, "the condition of EVALUATE IF", condition.position());
    }
    return Boolean.TRUE.equals(value.known());
  }

  private void loop(Command.For loop, Env env) {
    Value list = binding.expressions().bind(loop.list(), Site.of(env));
    List<Value> items =
        binding.expressions().items(list, loop.list().position(), "the list of EVALUATE FOR");
    for (Value item : items) {
      run(List.of(loop.body()), env.inner().define(loop.name(), item));
    }
    if (items.isEmpty()) {
      run(loop.otherwise().stream().toList(), env);
    }
  }
}

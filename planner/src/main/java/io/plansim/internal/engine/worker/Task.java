package io.plansim.internal.engine.worker;

import static io.plansim.internal.engine.worker.config.WorkerSettings.CASE_SENSITIVE;
import static io.plansim.internal.engine.worker.config.WorkerSettings.EXECUTION_TARGET;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.PreparedQuery;
import io.plansim.internal.engine.Rejection;
import io.plansim.internal.engine.Request;
import io.plansim.internal.engine.SizedQuery;
import io.plansim.internal.engine.TableListing;
import io.plansim.internal.engine.worker.config.Configuration;
import io.plansim.internal.engine.worker.config.Target;
import io.plansim.internal.engine.worker.config.Validation;
import io.plansim.internal.engine.worker.datafusion.DataFusionPlanner;
import io.plansim.internal.engine.worker.duckdb.DuckDbPlanner;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.input.InputException;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.Settings;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.StatementText;
import io.plansim.internal.sql.standard.SqlFrontEnd;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One task: a query, with any statements that prepare for it. */
final class Task implements PreparedQuery {

  private final Validation validation;
  private final TaskScript script;
  private final Function<Sizes, SizedQuery> planner;

  private Task(Validation validation, TaskScript script, Function<Sizes, SizedQuery> planner) {
    this.validation = validation;
    this.script = script;
    this.planner = planner;
  }

  static Task of(Request request, Session session, WorkerEngine worker) {
    Configuration configuration = new Configuration(session);
    request.assignments().forEach(configuration::apply);
    List<StatementText> queries = new ArrayList<>();
    for (StatementText statement : StatementText.split(request.script())) {
      if (SetStatement.matches(statement)) {
        SetStatement.apply(statement, configuration, session);
      } else {
        queries.add(statement);
      }
    }
    Validation validation = configuration.finish();
    Settings settings = session.current();
    worker.checkVersion(session);
    TaskScript script = bind(queries, request, session);
    LogicalQuery query = script.query();
    return new Task(
        validation,
        script,
        settings.get(EXECUTION_TARGET) == Target.DUCKDB
            ? new DuckDbPlanner(query, session, worker.release())::at
            : new DataFusionPlanner(query, session)::at);
  }

  /** SQL that only one engine takes is no bad input where a what-if tries the other. */
  private static TaskScript bind(List<StatementText> queries, Request request, Session session) {
    Settings settings = session.current();
    try {
      return TaskScript.of(queries, dialect(settings), request, session);
    } catch (InputException unread) {
      if (settings.value(EXECUTION_TARGET).origin().layer() != Origin.Layer.WHAT_IF) {
        throw unread;
      }
      session.doubt("plansim cannot read this script for the other engine, which may yet run it");
      throw new Rejection("other-dialect", unread.problem(), unread.position());
    }
  }

  static TableListing tables(Request request) {
    List<StatementText> queries =
        StatementText.split(request.script()).stream()
            .filter(statement -> !SetStatement.matches(statement))
            .toList();
    return TableListing.named(
        SqlFrontEnd.tablesIn(
            queries, new Dialect(Dialect.Product.DUCKDB, Dialect.Casing.INSENSITIVE)),
        TableListing.Collector.NONE);
  }

  private static Dialect dialect(Settings settings) {
    Dialect.Casing casing =
        settings.get(CASE_SENSITIVE) ? Dialect.Casing.SENSITIVE : Dialect.Casing.INSENSITIVE;
    Dialect.Product product =
        settings.get(EXECUTION_TARGET) == Target.DUCKDB
            ? Dialect.Product.DUCKDB
            : Dialect.Product.DATAFUSION;
    return new Dialect(product, casing);
  }

  @Override
  public List<Table> tables() {
    return script.tables();
  }

  @Override
  public SizedQuery at(Sizes sizes) {
    SizedQuery plan = planner.apply(script.sizes(sizes));
    return why -> {
      if (validation.passes(why)) {
        plan.decide(why);
      }
    };
  }
}

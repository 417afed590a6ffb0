package io.plansim.internal.engine.worker;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.Request;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Warning;
import io.plansim.internal.logical.Insert;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.settings.Session;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.StatementText;
import io.plansim.internal.sql.standard.SqlFrontEnd;
import io.plansim.internal.sql.standard.WrittenTable;
import java.util.ArrayList;
import java.util.List;

/**
 * The statements of a task, of which the last query is planned.
 *
 * @param written what the earlier statements write, in their order
 * @param tables the catalog's tables that any statement reads
 */
record TaskScript(LogicalQuery query, List<WrittenTable> written, List<Table> tables) {
  static TaskScript of(
      List<StatementText> statements, Dialect dialect, Request request, Session session) {

    SqlFrontEnd frontEnd = new SqlFrontEnd(dialect, request.catalog(), session::warn);
    List<LogicalQuery> queries = new ArrayList<>();
    statements.forEach(statement -> frontEnd.bind(statement).ifPresent(queries::add));
    if (queries.isEmpty()) {
      throw new InputException(request.script().name() + ": the script has no query to plan");
    }

    for (int i = 1; i < queries.size(); i++) {
      noteEarlier(queries.get(i - 1), queries.get(i), session);
    }
    List<WrittenTable> written = frontEnd.written();
    LogicalQuery query = queries.get(queries.size() - 1);
    for (Scan scan : query.root().all(Scan.class)) {
      if (frontEnd.isMadeByScript(scan.table())) {
        session.doubt(
            "the script itself writes "
                + scan.table().name()
                + ", so its statistics are estimates");
      }
    }
    List<Table> tables =
        queries.stream()
            .flatMap(each -> each.root().all(Scan.class).stream())
            .map(Scan::table)
            .distinct()
            .filter(table -> !frontEnd.isMadeByScript(table))
            .toList();
    return new TaskScript(query, written, tables);
  }

  private static void noteEarlier(LogicalQuery earlier, LogicalQuery later, Session session) {
    if (!(earlier.root() instanceof Insert insert)) {
      throw new InputException(
          later.root().position(),
          "this is a second query; plansim plans one for each worker task, so give it a file of its own");
    }
    String message =
        "only the script's last query is planned; to see the plan that writes "
            + insert.target()
            + ", end the script after this statement";
    session.warn(new Warning("earlier-statement", message, insert.position()));
  }

  /** The sizes, with each written table as large as its statement then makes it. */
  Sizes sizes(Sizes ofCatalog) {
    Sizes sizes = ofCatalog;
    for (WrittenTable table : written) {
      sizes = table.addTo(sizes);
    }
    return sizes;
  }
}

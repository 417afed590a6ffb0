package io.plansim.internal.importer.data;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.importer.common.ImportSource;
import io.plansim.internal.input.InputException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.QueryProgress;

/** An in-memory DuckDB that can load no extension, and so has no way to reach a network. */
final class EmbeddedDuckDb implements AutoCloseable {
  private static final long QUIET_MILLIS = 1000;
  private static final long PROGRESS_MILLIS = 500;

  /** What DuckDB adds after the cause: the query, or options that plansim does not offer. */
  private static final Pattern ADVICE =
      Pattern.compile(
          "(?s)\\s*(\\n"
              + "LINE \\d+:|Possible (fixes|Solution)|The search space used|If you are trying to"
              + " read).*");

  /** Takes one row of an answer. */
  interface RowAction {
    void accept(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final Consumer<String> progress;
  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();

  private EmbeddedDuckDb(Connection connection, Consumer<String> progress) {
    this.connection = connection;
    this.progress = progress;
  }

  /** Reads each source's tables. A failure inside DuckDB is laid to that source. */
  static List<Table> readEach(ImportRequest request, Reader reader) {
    List<Table> tables = new ArrayList<>();
    Object reading = "DuckDB";
    try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb(connect(), request.progress())) {
      duckDb.execute(
          "SET enable_progress_bar = true; SET enable_progress_bar_print = false; SET TimeZone ="
              + " 'UTC'");
      for (ImportSource source : request.sources()) {
        reading = source.path();
        tables.addAll(reader.read(source, duckDb));
      }
    } catch (SQLException e) {
      throw new InputException(reading + ": cannot read it: " + cause(e), e);
    }
    return tables;
  }

  private static String cause(SQLException failure) {
    String cause = ADVICE.matcher(String.valueOf(failure.getMessage())).replaceFirst("");
    return cause.contains("CSV parsing dialect")
        ? "its rows fit no one separator; check that all have as many cells, and the same kind of"
            + " line end"
        : cause;
  }

  /** Reads the tables of one source. */
  interface Reader {
    List<Table> read(ImportSource source, EmbeddedDuckDb duckDb) throws SQLException;
  }

  private static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    // DuckDB makes this folder if it must spill, and removes it again.
    settings.setProperty(
        "temp_directory",
        Path.of(System.getProperty("java.io.tmpdir"), "plansim-" + UUID.randomUUID()).toString());
    return new DuckDBDriver().connect("jdbc:duckdb:", settings);
  }

  static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Runs a query, and reports its progress under a table's name if it takes long. */
  void query(String table, String sql, RowAction action) throws SQLException {
    try (DuckDBPreparedStatement statement =
        connection.prepareStatement(sql).unwrap(DuckDBPreparedStatement.class)) {
      ScheduledFuture<?> reports =
          clock.scheduleWithFixedDelay(
              () -> report(table, statement), QUIET_MILLIS, PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          action.accept(rows);
        }
      } finally {
        reports.cancel(false);
      }
    }
  }

  private void report(String table, DuckDBPreparedStatement statement) {
    try {
      QueryProgress done = statement.getQueryProgress();
      boolean isKnown = done != null && done.getPercentage() >= 0;
      progress.accept(
          "reading " + table + (isKnown ? ": " + (int) done.getPercentage() + "%" : ""));
    } catch (SQLException closed) {
      // The query has just ended.
    }
  }

  @Override
  public void close() throws SQLException {
    clock.shutdownNow();
    connection.close();
  }
}

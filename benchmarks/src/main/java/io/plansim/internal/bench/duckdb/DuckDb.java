package io.plansim.internal.bench.duckdb;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** An in-memory DuckDB that reads Parquet files through views and never downloads an extension. */
public final class DuckDb implements AutoCloseable {
  private final DuckDBConnection connection;

  private DuckDb(DuckDBConnection connection) {
    this.connection = connection;
  }

  public static DuckDb open() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("autoload_known_extensions", "false");
    return new DuckDb((DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", properties));
  }

  /** Makes {@code NAME.parquet} in the folder readable as the table {@code NAME}. */
  public void attach(Path folder, String table) throws SQLException {
    execute("CREATE VIEW " + table + " AS FROM read_parquet(" + literal(file(folder, table)) + ")");
  }

  /** Writes a query's result as the one Parquet file of a table. */
  void export(String query, Path folder, String table) throws SQLException {
    execute("COPY (" + query + ") TO " + literal(file(folder, table)) + " (FORMAT parquet)");
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The physical plan, as {@code EXPLAIN (FORMAT json)} prints it. */
  public String explain(String sql) throws SQLException {
    return firstRow("EXPLAIN (FORMAT json) " + sql, 2);
  }

  /** Runs the query to its end, discards the rows and returns the profile as JSON. */
  String profile(String sql) throws SQLException {
    return firstRow("EXPLAIN (ANALYZE, FORMAT json) " + sql, 2);
  }

  public String version() throws SQLException {
    return firstRow("SELECT version()", 1);
  }

  DuckDBAppender appender(String table) throws SQLException {
    return connection.createAppender(DuckDBConnection.DEFAULT_SCHEMA, table);
  }

  static Path file(Path folder, String table) {
    return folder.resolve(table + ".parquet");
  }

  static String literal(Path path) {
    return "'" + path.toAbsolutePath().toString().replace("'", "''") + "'";
  }

  private String firstRow(String sql, int column) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      if (!rows.next()) {
        throw new SQLException("No row from " + sql);
      }
      return rows.getString(column);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}

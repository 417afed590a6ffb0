package io.plansim.internal.bench.duckdb;

import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.Source;
import io.plansim.internal.simulate.Query;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;

/** What one run of DuckDB may use. {@code spillBytes} of 0 turns spilling off. */
record Limits(int threads, long memoryBytes, long spillBytes) {
  static final String FITS = "in-memory";
  static final String STOPPED = "stopped";

  /** How a run ended, and the most that its buffers held if it succeeded. */
  record Ending(String outcome, long peakBytes) {}

  /** The outcome that a plan's facts stand for. */
  static String outcomeIn(Map<String, Object> facts) {
    return facts
        .getOrDefault("error", Boolean.TRUE.equals(facts.get("spills")) ? "spills" : FITS)
        .toString();
  }

  Query on(Query query) {
    return query
        .set("cpu_millicores", Integer.toString(1000 * threads))
        .set("memory_bytes", Long.toString(2 * memoryBytes))
        .set("threads", Integer.toString(threads))
        .set("query_memory_bytes", Long.toString(memoryBytes))
        .set("spill_bytes", Long.toString(spillBytes));
  }

  /** Runs the query, in a database that has run no other, so that nothing is cached. */
  Ending run(DuckDb fresh, String sql, Path spillFolder, int mostSeconds) throws SQLException {
    fresh.execute("SET threads = " + threads);
    fresh.execute("SET temp_directory = " + (spillBytes == 0 ? "''" : DuckDb.literal(spillFolder)));
    fresh.execute("SET max_temp_directory_size = '" + spillBytes + "B'");
    fresh.execute("SET memory_limit = '" + memoryBytes + "B'");
    try {
      Map<String, Node> profile =
          Documents.read(Source.of("profile.json", fresh.profile(sql, mostSeconds))).entries();
      return new Ending(
          figure(profile, "system_peak_temp_dir_size") > 0 ? "spills" : FITS,
          figure(profile, "system_peak_buffer_memory"));
    } catch (SQLException failure) {
      String message = Objects.toString(failure.getMessage());
      if (message.contains("INTERRUPT")) {
        return new Ending(STOPPED, 0);
      } else if (!message.contains("Out of Memory")) {
        throw failure;
      }
      return new Ending(
          message.contains("max_temp_directory_size") ? "spill-limit-exceeded" : "out-of-memory",
          0);
    }
  }

  /** A query that the footers answer leaves no figures. */
  private static long figure(Map<String, Node> profile, String name) {
    Node figure = profile.get(name);
    return figure == null ? 0 : figure.count();
  }
}

package io.plansim.internal.bench.speed;

import io.plansim.internal.bench.duckdb.DuckDb;
import io.plansim.internal.bench.duckdb.TpchParquet;
import io.plansim.internal.input.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** DuckDB's EXPLAIN of each TPC-H query in turn, on its own tables, where it plans fastest. */
@State(Scope.Thread)
public class DuckDbBenchmark {
  private static final Path DATA = Path.of("benchmarks", "target", "speed", "tpch");
  private static final double SCALE = 0.1;

  private final List<String> queries =
      IntStream.range(0, Tpch.QUERIES)
          .mapToObj(place -> Source.read(Tpch.standardSql(place)).text())
          .toList();
  private DuckDb db;
  private int turn = -1;

  @Setup(Level.Trial)
  public void load() throws IOException, SQLException {
    TpchParquet.write(SCALE, DATA);
    db = DuckDb.open();
    db.execute("SET threads = 1");
    for (String table : TpchParquet.TABLES) {
      db.execute("CREATE TABLE " + table + " AS FROM '" + DATA.resolve(table + ".parquet") + "'");
    }
  }

  @Setup(Level.Iteration)
  public void nextQuery() {
    turn = (turn + 1) % queries.size();
  }

  @Benchmark
  public String explain() throws SQLException {
    return db.draw(queries.get(turn));
  }

  /** Cheaper, since it draws no boxes. */
  @Benchmark
  public String explainAsJson() throws SQLException {
    return db.explain(queries.get(turn));
  }

  @TearDown(Level.Trial)
  public void close() throws SQLException {
    db.close();
  }
}

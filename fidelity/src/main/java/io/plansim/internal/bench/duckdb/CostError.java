package io.plansim.internal.bench.duckdb;

import io.plansim.internal.bench.Options;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.cost.Calibration;
import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.cost.FitError;
import io.plansim.internal.cost.MeasuredRun;
import io.plansim.internal.cost.ProfileFile;
import io.plansim.internal.input.Source;
import io.plansim.internal.number.Units;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.whatif.PlanCost;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times TPC-H in DuckDB at three sizes, calibrates the cost model on the odd-numbered queries, and
 * reports its error on the even-numbered ones, which the fit has seen at no size.
 */
public final class CostError {
  private static final List<Double> SCALES = List.of(0.1, 0.3, 1.0);
  private static final int QUERIES = 22;
  private static final ClusterProfile BASE = ClusterProfile.MACHINE.withSlots(1);

  private CostError() {}

  public static void main(String[] args) throws IOException, SQLException {
    Options options = Options.parse("bench.duckdb.CostError", args, "--runs", "5", "--folder", "");
    Catalog catalog = CatalogReader.read(Path.of("scenarios/catalogs/tpch-sf1.json"));
    List<MeasuredRun> runs = new ArrayList<>();
    for (double scale : SCALES) {
      try (DuckDb db = TpchParquet.open(scale, options.path("--folder", "fidelity/target/tpch"))) {
        db.execute("SET threads = 1");
        for (int number = 1; number <= QUERIES; number++) {
          Source sql =
              Source.read(
                  Path.of(
                      String.format(Locale.ROOT, "scenarios/library/tpch-sql/q%02d.sql", number)));
          Query query =
              Query.of(Engines.named("worker"), sql, catalog)
                  .set("cpu_millicores", "1000")
                  .set("memory_bytes", Long.toString(32 * 1024 * Units.MIB));
          double seconds = fastest(db, sql.text(), options.number("--runs"));
          runs.add(
              new MeasuredRun(
                  PlanCost.work(query.withSizes(query.sizes().scaled(scale)).explain()),
                  seconds,
                  number % 2 == 0));
          System.err.printf(Locale.ROOT, "scale %s, q%02d: %.3f s%n", scale, number, seconds);
        }
      }
    }
    Calibration fit = Calibration.of(runs, BASE);
    System.out.print(ProfileFile.yaml(fit.profile()));
    print(
        "Built-in profile, even queries",
        FitError.of(BASE, runs.stream().filter(MeasuredRun::heldOut).toList()));
    print("Calibrated, odd queries (fitted)", fit.fitted());
    print("Calibrated, even queries (held out)", fit.heldOut().orElseThrow());
  }

  private static double fastest(DuckDb db, String sql, int runs) throws SQLException {
    long least = Long.MAX_VALUE;
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      db.execute(sql);
      least = Math.min(least, System.nanoTime() - start);
    }
    return (double) least / 1e9;
  }

  private static void print(String title, FitError error) {
    System.out.printf(
        Locale.ROOT,
        "%-36s %d runs: median %s, 90th percentile %s, worst %s%n",
        title,
        error.runs(),
        Units.percent(error.median()),
        Units.percent(error.percentile90()),
        Units.percent(error.worst()));
  }
}

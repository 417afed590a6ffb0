package io.plansim.internal.bench.speed;

import io.plansim.PreparedQuery;
import io.plansim.Tuner;
import io.plansim.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** The work that takes many points. */
final class Searches {
  private static final int TUNED_SCRIPTS = 200;

  /** The workbench's sliders reach this many times past a table's size, both ways. */
  private static final String TABLE_REACH = "=0.001x..1000x";

  private Searches() {}

  /** Sweeps every setting that the plan reads over all its values, and every table's size. */
  static LongSupplier sliders(PreparedQuery query) {
    return () ->
        query.variables().stream()
            .mapToLong(variable -> query.sweep(range(variable)).regions().size())
            .sum();
  }

  private static String range(Variable variable) {
    return variable.name() + (variable.name().startsWith("scale:") ? TABLE_REACH : "");
  }

  /** Over the TPC-H scripts, taken again and again at scales from 1 to 1,000. */
  static LongSupplier tune(Tpch yql) {
    List<PreparedQuery> scripts = yql.entries().stream().map(Tpch.Entry::prepare).toList();
    Map<String, PreparedQuery> all = new LinkedHashMap<>();
    for (int at = 0; at < TUNED_SCRIPTS; at++) {
      double scale = Math.pow(1000, at / (TUNED_SCRIPTS - 1.0));
      all.put("script " + at, scripts.get(at % scripts.size()).scale(scale));
    }
    Tuner tuner = Tuner.of(all).vary("yt.MapJoinLimit").vary("yt.DataSizePerJob");
    return () -> tuner.tune().candidates().size();
  }
}

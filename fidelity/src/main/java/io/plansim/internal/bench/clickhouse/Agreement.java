package io.plansim.internal.bench.clickhouse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.InputException;
import io.plansim.internal.plan.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Compares plansim with files of recorded cases, for each workload and in all. */
public final class Agreement {
  private Agreement() {}

  public static void main(String[] args) throws IOException {
    if (args.length == 0) {
      System.err.println("usage: benchmarks/run bench.clickhouse.Agreement CASES.jsonl...");
      System.exit(2);
    }
    for (String file : args) {
      Map<String, GranuleTally> byCatalog = new TreeMap<>();
      GranuleTally all = of(Path.of(file), byCatalog);
      System.out.print(all.differences());
      byCatalog.forEach((name, tally) -> System.out.println(name + ": " + tally.line()));
      System.out.println(file + ": " + all.report());
    }
  }

  /** Also counts each case under its catalog's name. */
  static GranuleTally of(Path file, Map<String, GranuleTally> byCatalog) throws IOException {
    Map<String, Catalog> catalogs = new HashMap<>();
    GranuleTally all = new GranuleTally();
    for (ObjectNode line : RecordedQuery.linesOf(file)) {
      String name = line.path("catalog").asText();
      Catalog catalog =
          catalogs.computeIfAbsent(name, same -> CatalogReader.read(file.resolveSibling(name)));
      RecordedQuery one = RecordedQuery.of(line);
      List<GranuleTally> tallies =
          List.of(all, byCatalog.computeIfAbsent(name, same -> new GranuleTally()));
      try {
        Plan plan = one.predict(catalog);
        tallies.forEach(tally -> tally.add(one, plan));
      } catch (InputException refusal) {
        tallies.forEach(tally -> tally.refused(one, refusal.problem()));
      }
    }
    return all;
  }
}

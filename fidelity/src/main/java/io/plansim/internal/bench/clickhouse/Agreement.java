package io.plansim.internal.bench.clickhouse;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import java.util.HashMap;
import java.io.IOException;
import java.util.Map;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.TreeMap;

/** Compares plansim with files of recorded cases, for each workload and in all. */
public final class Agreement {
  private Agreement() {}

  public static void main(String[] args) throws IOException {
    if (args.length == 0) {
      System.err.println("usage: benchmarks/run bench.clickhouse.Agreement CASES.jsonl...");
      System.exit(2);
    }
    Map<Path, Catalog> catalogs = new HashMap<>();
    for (String file : args) {
      Tally all = new Tally();
      Map<String, Tally> byCatalog = new TreeMap<>();
      for (ObjectNode line : Case.linesOf(Path.of(file))) {
        String name = line.path("catalog").asText();
        Catalog catalog = catalogs.computeIfAbsent(Path.of(file).resolveSibling(name), CatalogReader::read);
        all.add(Case.of(line), catalog);
        byCatalog.computeIfAbsent(name, same -> new Tally()).add(Case.of(line), catalog);
      }
      System.out.print(all.differences());
      byCatalog.forEach((name, tally) -> System.out.println(name + ": " + tally.line()));
      System.out.println(file + ": " + all.report());
    }
  }
}

package io.plansim.internal.estimate;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The scale factors that were given by name, and the tables of a catalog that they fall on. */
final class TableFactors {
  static final TableFactors NONE = new TableFactors(List.of(), Catalog.EMPTY);

  private final List<Map.Entry<String, Double>> byName;
  private final Map<String, Double> byTable = new HashMap<>();

  private TableFactors(List<Map.Entry<String, Double>> byName, Catalog catalog) {
    this.byName = byName;
    for (Map.Entry<String, Double> named : byName) {
      for (Table table : catalog.meantBy(named.getKey())) {
        byTable.merge(table.qualifiedName(), named.getValue(), TableFactors::product);
      }
    }
  }

  TableFactors with(String name, double factor, Catalog catalog) {
    List<Map.Entry<String, Double>> more = new ArrayList<>(byName);
    more.add(Map.entry(name, factor));
    return new TableFactors(more, catalog);
  }

  TableFactors over(Catalog catalog) {
    return new TableFactors(byName, catalog);
  }

  double of(String qualifiedName) {
    Double factor = byTable.get(qualifiedName);
    return factor == null ? 1 : factor;
  }

  static double product(double factor, double other) {
    return Math.min(factor * other, Double.MAX_VALUE);
  }
}

package io.plansim.internal.estimate;

import io.plansim.internal.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The scale factors that were given for single tables. */
final class TableFactors {
  static final TableFactors NONE = new TableFactors(Map.of());

  private final Map<String, Double> byTable;

  private TableFactors(Map<String, Double> byTable) {
    this.byTable = byTable;
  }

  TableFactors with(List<Table> tables, double factor) {
    Map<String, Double> factors = new HashMap<>(byTable);
    tables.forEach(table -> factors.merge(table.qualifiedName(), factor, TableFactors::product));
    return new TableFactors(factors);
  }

  double of(String qualifiedName) {
    Double factor = byTable.get(qualifiedName);
    return factor == null ? 1 : factor;
  }

  static double product(double factor, double other) {
    return Math.min(factor * other, Double.MAX_VALUE);
  }
}

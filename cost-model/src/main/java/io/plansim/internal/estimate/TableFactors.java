package io.plansim.internal.estimate;

import io.plansim.internal.catalog.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The scale factors that were given for single tables, and for directories. */
final class TableFactors {
  static final TableFactors NONE = new TableFactors(Map.of(), Map.of());

  private final Map<String, Double> byTable;

  /** These also reach the tables that stand in for days that the catalog lacks. */
  private final Map<String, Double> byDirectory;

  private TableFactors(Map<String, Double> byTable, Map<String, Double> byDirectory) {
    this.byTable = byTable;
    this.byDirectory = byDirectory;
  }

  /** {@code tables} are those that the name means. */
  TableFactors with(String name, List<Table> tables, double factor) {
    String directory = name.endsWith("/") ? name : name + "/";
    if (tables.get(0).name().startsWith(directory)) {
      Map<String, Double> factors = new LinkedHashMap<>(byDirectory);
      factors.merge(directory, factor, TableFactors::product);
      return new TableFactors(byTable, factors);
    }
    Map<String, Double> factors = new HashMap<>(byTable);
    tables.forEach(table -> factors.merge(table.qualifiedName(), factor, TableFactors::product));
    return new TableFactors(factors, byDirectory);
  }

  double of(Table table) {
    Double own = byTable.get(table.qualifiedName());
    double factor = own == null ? 1 : own;
    for (Map.Entry<String, Double> directory : byDirectory.entrySet()) {
      factor =
          table.name().startsWith(directory.getKey())
              ? product(factor, directory.getValue())
              : factor;
    }
    return factor;
  }

  static double product(double factor, double other) {
    return Math.min(factor * other, Double.MAX_VALUE);
  }
}

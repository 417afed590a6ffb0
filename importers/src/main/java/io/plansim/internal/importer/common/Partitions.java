package io.plansim.internal.importer.common;

import io.plansim.internal.catalog.Partition;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Sums up a table's files by partition. */
public final class Partitions {
  private record Total(long rows, long files) {}

  private final Map<List<String>, Total> totals =
      new TreeMap<>(Comparator.comparing(values -> String.join("\0", values)));

  public void addFile(List<String> values, long rows) {
    totals.merge(
        values,
        new Total(rows, 1),
        (a, b) -> new Total(Saturating.add(a.rows(), b.rows()), a.files() + b.files()));
  }

  /** The table with its partitions, which share its bytes by their rows. */
  public Table addTo(Table table, List<String> columns) {
    if (columns.isEmpty()) {
      return table;
    }
    double rowBytes = (double) table.bytes() / (double) Math.max(1, table.rows());
    List<Partition> partitions = new ArrayList<>();
    totals.forEach(
        (values, total) ->
            partitions.add(
                new Partition(
                    values,
                    Math.round(rowBytes * (double) total.rows()),
                    OptionalLong.of(total.rows()),
                    OptionalLong.of(total.files()))));
    return table.toBuilder().partitionedBy(columns).partitions(partitions).build();
  }
}

package io.plansim.internal.catalog;

import java.util.List;
import java.util.OptionalLong;

/**
 * One partition of a partitioned table.
 *
 * @param values its value of each of the table's {@code partitionedBy} columns, as text
 * @param chunks its files
 */
public record Partition(List<String> values, long bytes, OptionalLong rows, OptionalLong chunks) {
  public Partition {
    values = List.copyOf(values);
  }
}

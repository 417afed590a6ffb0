package io.plansim.internal.catalog;

import java.util.List;

/**
 * A ClickHouse projection: a copy of some columns in another order.
 *
 * @param columns the columns that it stores; {@link #PART_OFFSET} makes it usable as an index
 */
public record Projection(String name, List<String> sortedBy, List<String> columns) {
  public static final String PART_OFFSET = "_part_offset";

  public Projection {
    sortedBy = List.copyOf(sortedBy);
    columns = List.copyOf(columns);
  }
}

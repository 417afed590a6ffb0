package io.plansim.internal.plan;

import io.plansim.internal.catalog.ColumnType;
import java.util.List;

/**
 * How the rows of a step lie.
 *
 * @param keys those of a spread by hash or by range
 * @param order of the rows that each job gives
 * @param wholeTables the tables of which each job gets all
 * @param wholeInputs the same for steps
 */
public record Arrangement(
    Spread spread,
    List<KeyColumn> keys,
    List<KeyColumn> order,
    List<String> wholeTables,
    List<Integer> wholeInputs) {
  /** How rows are divided between jobs or machines. */
  public enum Spread {
    UNSTATED,
    ONE_PLACE,
    HASH,
    RANGE
  }

  /** One column of a key. */
  public record KeyColumn(String name, ColumnType type, boolean descending) {}
}

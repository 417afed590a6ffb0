package io.plansim.internal.engine.chyt.select;

import io.plansim.internal.plan.Arrangement;
import java.util.List;

/**
 * What a SELECT does with its rows, as far as its stage depends on that.
 *
 * @param needsAllRows the construct that only the coordinator can finish; or empty
 * @param groupings GROUP BY, DISTINCT and LIMIT BY, in that order
 * @param ending ORDER BY and LIMIT, as far as they are written
 * @param order that of its ORDER BY
 * @param sortKey the left table's, for explanations
 */
public record Clauses(
    String needsAllRows,
    List<Grouping> groupings,
    List<String> ending,
    List<Arrangement.KeyColumn> order,
    String sortKey) {
  /** A clause that groups rows, and how many leading sort columns are among its bare columns. */
  public record Grouping(String clause, int keyColumns) {}

  public boolean groups() {
    return !needsAllRows.isEmpty() || !groupings.isEmpty();
  }
}

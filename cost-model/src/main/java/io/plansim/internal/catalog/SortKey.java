package io.plansim.internal.catalog;

/** One column of a table's sort order. */
public record SortKey(String column, boolean descending) {
  public static SortKey ascending(String column) {
    return new SortKey(column, false);
  }

  @Override
  public String toString() {
    return descending ? column + " desc" : column;
  }
}

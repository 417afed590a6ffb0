package io.plansim;

import java.util.List;
import java.util.stream.Stream;

/** A table for {@link Catalog#of}. It is immutable: each method gives a changed copy. */
public final class TableStats {
  final CatalogFields fields;

  private TableStats(CatalogFields fields) {
    this.fields = fields;
  }

  /**
   * Starts with what every table needs.
   *
   * @param name a name or a path
   * @param rows those stored
   * @param bytes the uncompressed size
   * @return a table without columns
   */
  public static TableStats of(String name, long rows, long bytes) {
    return new TableStats(CatalogFields.named(name)).with("rows", rows).with("bytes", bytes);
  }

  /**
   * Adds columns.
   *
   * @param columns in order
   * @return the changed copy
   */
  public TableStats columns(ColumnStats... columns) {
    return new TableStats(
        fields.adding(
            "columns", Stream.of(columns).map(column -> column.fields.values()).toList()));
  }

  /**
   * States the sort order.
   *
   * @param keys such as {@code day} or {@code ts desc}
   * @return the changed copy
   */
  public TableStats sortedBy(String... keys) {
    return with("sortedBy", List.of(keys));
  }

  /** {@return a copy in which no two rows agree on all of the sort order} */
  public TableStats uniqueKeys() {
    return with("uniqueKeys", true);
  }

  /**
   * States a key.
   *
   * @param columns those on which no two rows agree
   * @return the changed copy
   */
  public TableStats primaryKey(String... columns) {
    return with("primaryKey", List.of(columns));
  }

  /**
   * States how it is stored.
   *
   * @param count its chunks, files or parts
   * @return the changed copy
   */
  public TableStats chunks(long count) {
    return with("chunks", count);
  }

  /** {@return a copy that a scale for all tables leaves as it is} */
  public TableStats fixed() {
    return with("fixed", true);
  }

  /**
   * Sets any field that a table has in a catalog file.
   *
   * @param field such as {@code diskBytes}
   * @param value a text, number, boolean or date, or a list or map of those
   * @return the changed copy
   */
  public TableStats with(String field, Object value) {
    return new TableStats(fields.with(field, value));
  }
}

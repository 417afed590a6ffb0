package io.plansim;

/** A column for {@link TableStats#columns}. It is immutable: each method gives a changed copy. */
public final class ColumnStats {
  final CatalogFields fields;

  private ColumnStats(CatalogFields fields) {
    this.fields = fields;
  }

  /**
   * Starts with what every column needs.
   *
   * @param name as queries spell it
   * @param type such as {@code int64}, {@code string} or {@code decimal(15,2)}
   * @return a column without statistics
   */
  public static ColumnStats of(String name, String type) {
    return new ColumnStats(CatalogFields.named(name)).with("type", type);
  }

  /** {@return a copy that cannot hold NULL} */
  public ColumnStats notNull() {
    return with("nullable", false);
  }

  /**
   * States its size.
   *
   * @param size the uncompressed bytes of all its values
   * @return the changed copy
   */
  public ColumnStats bytes(long size) {
    return with("bytes", size);
  }

  /**
   * States how many values it has.
   *
   * @param count the different values, NULL not counted
   * @return the changed copy
   */
  public ColumnStats distinct(long count) {
    return with("distinct", count);
  }

  /**
   * States how often it is NULL.
   *
   * @param rows those that hold NULL
   * @return the changed copy
   */
  public ColumnStats nulls(long rows) {
    return with("nulls", rows);
  }

  /**
   * States its bounds.
   *
   * @param min a number, a text, a {@code LocalDate} or a {@code LocalDateTime}
   * @param max of the same type
   * @return the changed copy
   */
  public ColumnStats between(Object min, Object max) {
    return with("min", min).with("max", max);
  }

  /**
   * Sets any field that a column has in a catalog file.
   *
   * @param field such as {@code topShare}
   * @param value a text, number, boolean or date, or a list or map of those
   * @return the changed copy
   */
  public ColumnStats with(String field, Object value) {
    return new ColumnStats(fields.with(field, value));
  }
}

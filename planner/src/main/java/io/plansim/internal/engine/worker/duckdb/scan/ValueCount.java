package io.plansim.internal.engine.worker.duckdb.scan;

/** The number of different values that DuckDB holds a column to have. */
public record ValueCount(long values, Source source) {
  /** Where the number comes from, the most trusted first. */
  public enum Source {
    /** A sketch, or a constant's one value. */
    COUNTED,
    /** The span from the least value to the greatest. */
    BOUNDED,
    /** The rows, for want of anything better. */
    ROWS
  }

  public static ValueCount counted(long values) {
    return new ValueCount(values, Source.COUNTED);
  }

  public static ValueCount ofRows(long rows) {
    return new ValueCount(rows, Source.ROWS);
  }

  /** For columns that are joined: the largest of the most trusted kind, but the fewest rows. */
  public ValueCount with(ValueCount other) {
    if (source != other.source) {
      return source.compareTo(other.source) < 0 ? this : other;
    }
    return (values >= other.values) == (source != Source.ROWS) ? this : other;
  }
}

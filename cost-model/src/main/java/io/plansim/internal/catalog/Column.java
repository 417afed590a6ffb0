package io.plansim.internal.catalog;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * A column and its statistics as the catalog states them; an empty optional was left out. For the
 * column's bytes with their default, ask {@link Table#columnBytes}.
 *
 * @param distinct the number of different values, NULL not counted
 * @param approxDistinct the sketch of that number which DuckDB keeps for its own tables
 * @param maxLength the bytes of the longest text
 * @param topShare the share of the rows that hold the most frequent value
 * @param statedGrows whether more rows bring more distinct values; see {@link Table#grows}
 * @param clustered whether it rises with the table's first sort column
 */
public record Column(
    String name,
    ColumnType type,
    Optional<Boolean> statedNullable,
    OptionalLong statedBytes,
    OptionalLong distinct,
    OptionalLong approxDistinct,
    OptionalLong maxLength,
    OptionalLong nulls,
    Optional<Bound> min,
    Optional<Bound> max,
    OptionalDouble topShare,
    Optional<Boolean> statedGrows,
    boolean clustered,
    Distribution distribution,
    ClickHouseColumn clickHouse) {

  private static final Optional<Boolean> YES = Optional.of(true);
  private static final Optional<Boolean> NO = Optional.of(false);

  /** A large catalog has a million columns, which share what most of them have in common. */
  public Column {
    statedNullable = statedNullable.flatMap(nullable -> nullable ? YES : NO);
    distribution = distribution.equals(Distribution.EVEN) ? Distribution.EVEN : distribution;
    clickHouse = clickHouse.equals(ClickHouseColumn.NONE) ? ClickHouseColumn.NONE : clickHouse;
  }

  /** A column without statistics. */
  public static Column of(String name, ColumnType type) {
    return builder(name, type).build();
  }

  public static Builder builder(String name, ColumnType type) {
    return new Builder(name, type);
  }

  /** Whether it may hold NULL; true when the catalog does not say. */
  public boolean nullable() {
    return statedNullable.orElse(true);
  }

  /** Whether {@link #nullable} is the default rather than stated. */
  public boolean nullableAssumed() {
    return statedNullable.isEmpty();
  }

  /** Whether the column's bytes are a share of the table's rather than stated. */
  public boolean bytesAssumed() {
    return statedBytes.isEmpty();
  }

  public Builder toBuilder() {
    Builder builder = new Builder(name, type);
    builder.nullable = statedNullable;
    builder.bytes = statedBytes;
    builder.distinct = distinct;
    builder.approxDistinct = approxDistinct;
    builder.maxLength = maxLength;
    builder.nulls = nulls;
    builder.min = min;
    builder.max = max;
    builder.topShare = topShare;
    builder.grows = statedGrows;
    builder.clustered = clustered;
    builder.distribution = distribution;
    builder.clickHouse = clickHouse;
    return builder;
  }

  /** The column without its {@link ColumnFigure}s. */
  Column withoutFigures() {
    Builder bare = toBuilder();
    bare.bytes = OptionalLong.empty();
    bare.distinct = OptionalLong.empty();
    bare.nulls = OptionalLong.empty();
    Column column = bare.withoutBounds().build();
    return column.equals(this) ? this : column;
  }

  /** Collects the statistics that are known. */
  public static final class Builder {
    private final String name;
    private final ColumnType type;
    private Optional<Boolean> nullable = Optional.empty();
    private OptionalLong bytes = OptionalLong.empty();
    private OptionalLong distinct = OptionalLong.empty();
    private OptionalLong approxDistinct = OptionalLong.empty();
    private OptionalLong maxLength = OptionalLong.empty();
    private OptionalLong nulls = OptionalLong.empty();
    private Optional<Bound> min = Optional.empty();
    private Optional<Bound> max = Optional.empty();
    private OptionalDouble topShare = OptionalDouble.empty();
    private Optional<Boolean> grows = Optional.empty();
    private boolean clustered;
    private Distribution distribution = Distribution.EVEN;
    private ClickHouseColumn clickHouse = ClickHouseColumn.NONE;

    private Builder(String name, ColumnType type) {
      this.name = name;
      this.type = type;
    }

    public Builder nullable(boolean nullable) {
      this.nullable = Optional.of(nullable);
      return this;
    }

    public Builder bytes(long bytes) {
      this.bytes = OptionalLong.of(bytes);
      return this;
    }

    public Builder distinct(long distinct) {
      this.distinct = OptionalLong.of(distinct);
      return this;
    }

    public Builder approxDistinct(long count) {
      this.approxDistinct = OptionalLong.of(count);
      return this;
    }

    public Builder maxLength(long bytes) {
      this.maxLength = OptionalLong.of(bytes);
      return this;
    }

    public Builder nulls(long nulls) {
      this.nulls = OptionalLong.of(nulls);
      return this;
    }

    public Builder min(Bound min) {
      this.min = Optional.of(min);
      return this;
    }

    public Builder max(Bound max) {
      this.max = Optional.of(max);
      return this;
    }

    public Builder withoutBounds() {
      min = Optional.empty();
      max = Optional.empty();
      return this;
    }

    public Builder topShare(double topShare) {
      this.topShare = OptionalDouble.of(topShare);
      return this;
    }

    public Builder distribution(Distribution distribution) {
      this.distribution = distribution;
      return this;
    }

    public Builder clickHouse(ClickHouseColumn clickHouse) {
      this.clickHouse = clickHouse;
      return this;
    }

    public Column build() {
      return new Column(
          name,
          type,
          nullable,
          bytes,
          distinct,
          approxDistinct,
          maxLength,
          nulls,
          min,
          max,
          topShare,
          grows,
          clustered,
          distribution,
          clickHouse);
    }
  }
}

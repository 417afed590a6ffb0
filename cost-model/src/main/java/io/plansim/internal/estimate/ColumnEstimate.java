package io.plansim.internal.estimate;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Distribution;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column of an {@link Estimate}. Immutable once it is handed out. Columns that a
 * join has made equal share one instance.
 */
public final class ColumnEstimate {
  /** Where the catalog has no distinct count, each value is taken to occur this often. */
  private static final double GUESSED_ROWS_PER_VALUE = 10;

  private ColumnType type;
  private double width;
  private double domain;
  private boolean domainGuessed;
  private boolean bounded;
  private double min;
  private double max;
  private double nullShare;
  private double topShare;
  private @Nullable Column source;

  /** Only while the rows are the table's own, or a range of them; {@link #copy} drops it. */
  private @Nullable ValueShares spread;

  private Lineage owner;
  private Lineage carrier;

  /** A column of which only the type and the number of possible values are known. */
  ColumnEstimate(ColumnType type, double domain, Lineage origin) {
    this.type = type;
    this.width = type.widthBytes();
    this.domain = Math.max(1, domain);
    this.owner = origin;
    this.carrier = origin;
  }

  /** A column of which only the type is known. */
  static ColumnEstimate unknown(ColumnType type, Lineage origin) {
    if (type.kind() == ColumnType.Kind.BOOL) {
      return new ColumnEstimate(type, 2, origin);
    }
    ColumnEstimate column = new ColumnEstimate(type, origin.rows / GUESSED_ROWS_PER_VALUE, origin);
    column.domainGuessed = true;
    return column;
  }

  static ColumnEstimate scanned(TableSize size, int index, boolean unique, Lineage origin) {
    Column stated = size.table().column(index);
    double distinct = size.smoothDistinct(index);
    ColumnEstimate column =
        distinct >= 0 || unique
            ? new ColumnEstimate(stated.type(), distinct >= 0 ? distinct : origin.rows, origin)
            : unknown(stated.type(), origin);
    column.source = stated;
    column.topShare = stated.topShare().orElse(stated.distribution().topShare());
    column.width = size.width(index);
    column.nullShare = size.nullShare(index);
    Optional<Bound> min = stated.min();
    Optional<Bound> max = stated.max();
    if (min.isPresent() && max.isPresent() && !stated.type().isContainer()) {
      boolean isText = !stated.type().isFixedWidth();
      column.bounded = true;
      column.min = isText ? 0 : min.get().value();
      column.max = isText ? 1 : size.smoothStretch(index, max.get().value());
      if (column.domainGuessed && column.isDiscrete()) {
        column.domain = Math.max(1, Math.min(origin.rows, column.max - column.min + 1));
        column.domainGuessed = column.domain >= origin.rows;
      }
    }
    column.spread =
        stated.distribution().equals(Distribution.EVEN)
            ? null
            : new ValueShares(size, index, column);
    return column;
  }

  public ColumnType type() {
    return type;
  }

  /** The mean bytes of a value. */
  public double width() {
    return width;
  }

  /** Whether {@link #min} and {@link #max} are known. */
  public boolean bounded() {
    return bounded;
  }

  /**
   * The least value, as {@link Bound#value} counts. For a string, its place from 0 to 1 between the
   * bounds in the catalog.
   */
  public double min() {
    return min;
  }

  public double max() {
    return max;
  }

  /** The share of rows that hold NULL. */
  public double nullShare() {
    return nullShare;
  }

  /** The share of rows that hold the most frequent value; 0 if unknown. */
  public double topShare() {
    return topShare;
  }

  /** Whether a default stands in for a distinct count that the catalog lacks. */
  public boolean distinctGuessed() {
    return domainGuessed;
  }

  /** The catalog's column that the values come from unchanged, if there is one. */
  public @Nullable Column source() {
    return source;
  }

  /**
   * The number of values that the rows are drawn from. Unlike the distinct count, it does not fall
   * when a predicate on another column drops rows, so join estimates do not depend on join order.
   */
  double domain() {
    return domain;
  }

  /** Of the relations whose columns equal this one, the smallest: the one it may be a key of. */
  Lineage owner() {
    return owner;
  }

  /** Of the relations whose columns equal this one, the largest: the one that refers to a key. */
  Lineage carrier() {
    return carrier;
  }

  /** How unevenly the values are spread; null if that is not known. */
  @Nullable ValueShares spread() {
    return spread;
  }

  /** For what a range or a test for NULL leaves of a column with that spread. */
  ColumnEstimate withSpreadOf(ColumnEstimate before) {
    ColumnEstimate column = copy();
    column.spread = before.spread;
    return column;
  }

  /** Whether values are whole numbers or days. */
  boolean isDiscrete() {
    return type.isInteger() || type.kind() == ColumnType.Kind.DATE;
  }

  ColumnEstimate withWidth(double bytes) {
    ColumnEstimate column = copy();
    column.width = bytes;
    return column;
  }

  ColumnEstimate withNullShare(double share) {
    ColumnEstimate column = copy();
    column.nullShare = share;
    return column;
  }

  ColumnEstimate withTopShare(double share) {
    ColumnEstimate column = copy();
    column.topShare = share;
    return column;
  }

  ColumnEstimate withBounds(double least, double greatest) {
    ColumnEstimate column = copy();
    column.bounded = Double.isFinite(greatest - least);
    column.min = column.bounded ? least : 0;
    column.max = column.bounded ? greatest : 0;
    return column;
  }

  /** The column once a predicate has left this many of its values, and no NULL. */
  ColumnEstimate narrowedTo(double values, boolean guessed) {
    ColumnEstimate column = copy();
    column.domain = Math.max(1, Math.min(domain, values));
    column.domainGuessed = guessed;
    column.nullShare = 0;
    column.topShare = topShare > 0 ? Math.max(topShare, 1 / column.domain) : 0;
    return column;
  }

  /** A function of this column that has at most so many results. Nothing bounds them. */
  ColumnEstimate mappedTo(ColumnType resultType, double values, boolean guessed) {
    ColumnEstimate column = copy();
    column.type = resultType;
    column.width =
        resultType.isFixedWidth() || type.isFixedWidth() ? resultType.widthBytes() : width;
    column.domain = Math.max(1, values);
    column.domainGuessed = guessed;
    column.bounded = false;
    column.source = null;
    return column;
  }

  /** The same values as a column of another relation, drawn from a domain of this size. */
  ColumnEstimate movedTo(Lineage origin, double values) {
    ColumnEstimate column = copy();
    column.domain = Math.max(1, values);
    column.owner = origin;
    column.carrier = origin;
    return column;
  }

  /** The one column that this and another become where they are equal: the narrower. */
  ColumnEstimate equatedWith(ColumnEstimate other) {
    boolean preferOther =
        domainGuessed != other.domainGuessed ? domainGuessed : other.domain < domain;
    ColumnEstimate column = (preferOther ? other : this).copy();
    column.domain = column.domainGuessed ? JoinKeys.values(this, other) : column.domain;
    column.nullShare = 0;
    column.topShare = Math.max(topShare, other.topShare);
    column.owner = other.owner.rows < owner.rows ? other.owner : owner;
    column.carrier = other.carrier.rows > carrier.rows ? other.carrier : carrier;
    return column;
  }

  /** The same column of another reading of the same relations. */
  ColumnEstimate twin(UnaryOperator<Lineage> reread) {
    ColumnEstimate column = withSpreadOf(this);
    column.owner = reread.apply(owner);
    column.carrier = reread.apply(carrier);
    return column;
  }

  ColumnEstimate copy() {
    ColumnEstimate column = new ColumnEstimate(type, domain, owner);
    column.width = width;
    column.domainGuessed = domainGuessed;
    column.bounded = bounded;
    column.min = min;
    column.max = max;
    column.nullShare = nullShare;
    column.topShare = topShare;
    column.source = source;
    column.carrier = carrier;
    return column;
  }
}

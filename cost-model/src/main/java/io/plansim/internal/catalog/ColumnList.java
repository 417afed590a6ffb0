package io.plansim.internal.catalog;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The columns of a table, indexed by name. Like tables share one. */
final class ColumnList extends AbstractList<Column> implements RandomAccess {
  /** Made on first use: a query reads few of a catalog's tables. */
  private record Index(Map<String, Integer> byName, Map<String, Integer> byFoldedName) {}

  /** A class of its own, so that only large catalogs load it. */
  private static final class Shapes {
    static final Interner<ColumnList> ALL = Interners.newWeakInterner();
  }

  /** An index takes more memory than its columns, and a refresh looks into every table. */
  private static final int SEARCHED_WITHOUT_INDEX = 64;

  private final List<Column> columns;
  private final long nominalRowBytes;
  private final long unstatedRowBytes;
  private final double statedBytes;
  private volatile @Nullable Index index;
  private volatile @Nullable ColumnList shape;
  private int hash;

  private ColumnList(List<Column> columns) {
    this.columns = columns;
    long nominal = 0;
    long unstated = 0;
    double stated = 0;
    for (Column column : columns) {
      nominal += column.type().widthBytes();
      unstated += column.bytesAssumed() ? column.type().widthBytes() : 0;
      stated += (double) column.statedBytes().orElse(0);
    }
    this.nominalRowBytes = nominal;
    this.unstatedRowBytes = unstated;
    this.statedBytes = stated;
  }

  static ColumnList indexed(List<Column> columns) {
    return columns instanceof ColumnList list ? list : new ColumnList(List.copyOf(columns));
  }

  /** Shared columns with one table's own figures. */
  static ColumnList of(OwnFigures figures) {
    return figures.hasNone() ? figures.shared() : new ColumnList(figures);
  }

  /** An equal list that shares all but its figures with the lists of like tables. */
  ColumnList compact() {
    return columns instanceof OwnFigures
        ? this
        : of(new OwnFigures(shape(), (figure, place) -> figure.of(get(place))));
  }

  /** The columns without their {@link ColumnFigure}s. Equal shapes are one object. */
  ColumnList shape() {
    if (columns instanceof OwnFigures figures) {
      return figures.shared().shape();
    }
    ColumnList known = shape;
    if (known == null) {
      known =
          Shapes.ALL.intern(new ColumnList(columns.stream().map(Column::withoutFigures).toList()));
      shape = known;
    }
    return known;
  }

  private Index index() {
    if (columns instanceof OwnFigures figures) {
      return figures.shared().index();
    }
    Index known = index;
    if (known == null) {
      known = new Index(new HashMap<>(), new HashMap<>());
      for (int place = 0; place < columns.size(); place++) {
        String name = columns.get(place).name();
        known.byName().putIfAbsent(name, place);
        known.byFoldedName().putIfAbsent(name.toLowerCase(Locale.ROOT), place);
      }
      index = known;
    }
    return known;
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = super.hashCode();
    }
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || columns.equals(other);
  }

  @Override
  public Column get(int index) {
    return columns.get(index);
  }

  @Override
  public int size() {
    return columns.size();
  }

  int named(String name) {
    if (columns instanceof OwnFigures figures) {
      return figures.shared().named(name);
    }
    if (columns.size() > SEARCHED_WITHOUT_INDEX) {
      return index().byName().getOrDefault(name, -1);
    }
    for (int place = 0; place < columns.size(); place++) {
      if (columns.get(place).name().equals(name)) {
        return place;
      }
    }
    return -1;
  }

  int namedIgnoringCase(String name) {
    int exact = named(name);
    return exact >= 0
        ? exact
        : index().byFoldedName().getOrDefault(name.toLowerCase(Locale.ROOT), -1);
  }

  long nominalRowBytes() {
    return nominalRowBytes;
  }

  /** The bytes that fall to a column that states none, in a table of the given size. */
  long shareOf(long tableBytes, Column column) {
    double rest = (double) tableBytes - statedBytes;
    int width = column.type().widthBytes();
    if (rest <= 0) {
      // The stated columns claim the whole table, yet this column is not empty.
      return Math.round((double) tableBytes * width / (double) nominalRowBytes);
    }
    return Math.round(rest * width / (double) unstatedRowBytes);
  }
}

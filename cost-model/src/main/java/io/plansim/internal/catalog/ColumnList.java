package io.plansim.internal.catalog;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.RandomAccess;

/** The columns of a table, indexed by name. The tables of a series share one. */
final class ColumnList extends AbstractList<Column> implements RandomAccess {
  private final List<Column> columns;
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<String, Integer> byFoldedName = new HashMap<>();
  private final long nominalRowBytes;
  private final long unstatedRowBytes;
  private final double statedBytes;

  private ColumnList(List<Column> columns) {
    this.columns = List.copyOf(columns);
    long nominal = 0;
    long unstated = 0;
    double stated = 0;
    for (int index = 0; index < columns.size(); index++) {
      Column column = this.columns.get(index);
      byName.putIfAbsent(column.name(), index);
      byFoldedName.putIfAbsent(column.name().toLowerCase(Locale.ROOT), index);
      nominal += column.type().widthBytes();
      unstated += column.bytesAssumed() ? column.type().widthBytes() : 0;
      stated += (double) column.statedBytes().orElse(0);
    }
    this.nominalRowBytes = nominal;
    this.unstatedRowBytes = unstated;
    this.statedBytes = stated;
  }

  static ColumnList indexed(List<Column> columns) {
    return columns instanceof ColumnList list ? list : new ColumnList(columns);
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
    return byName.getOrDefault(name, -1);
  }

  int namedIgnoringCase(String name) {
    int exact = named(name);
    return exact >= 0 ? exact : byFoldedName.getOrDefault(name.toLowerCase(Locale.ROOT), -1);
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

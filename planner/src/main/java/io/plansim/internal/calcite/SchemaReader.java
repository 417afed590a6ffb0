package io.plansim.internal.calcite;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.SortKey;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Makes catalog tables of Calcite's, from their row types and statistics. */
public final class SchemaReader {
  /** As Calcite takes it. */
  private static final long UNKNOWN_ROWS = 100;

  private final RelDataTypeFactory types = new JavaTypeFactoryImpl();
  private final Map<String, Long> bytes;
  private final List<Table> tables = new ArrayList<>();

  private SchemaReader(Map<String, Long> bytes) {
    this.bytes = bytes;
  }

  /** A table of a sub-schema is called {@code schema.table}. {@code bytes} is by those names. */
  public static Catalog read(Schema schema, Map<String, Long> bytes) {
    SchemaReader reader = new SchemaReader(bytes);
    reader.add(schema, "");
    Catalog catalog = Catalog.of(reader.tables);
    bytes.forEach(
        (name, size) -> {
          if (catalog.meantBy(name).stream()
              .noneMatch(table -> table.qualifiedName().equals(name))) {
            throw new InputException(
                "the schema has no table named " + name + Nearest.hint(name, catalog.names()));
          }
          if (size < 0) {
            throw new InputException("the bytes of " + name + " are a size from 0 up, not " + size);
          }
        });
    return catalog;
  }

  private void add(Schema schema, String prefix) {
    for (String name : new TreeSet<>(schema.tables().getNames(LikePattern.any()))) {
      var found = schema.tables().get(name);
      // A tree has the tables under a view in its place.
      if (found != null && !(found instanceof ViewTable)) {
        tables.add(table(prefix + name, found));
        CatalogReader.TABLES.check(tables.size());
      }
    }
    for (String name : new TreeSet<>(schema.subSchemas().getNames(LikePattern.any()))) {
      add(Objects.requireNonNull(schema.subSchemas().get(name)), prefix + name + ".");
    }
  }

  private Table table(String name, org.apache.calcite.schema.Table found) {
    Long size = bytes.get(name);
    if (found instanceof SchemaTable ours) {
      var same = ours.table().toBuilder();
      same.name(ours.table().cluster().isPresent() ? ours.table().name() : name);
      return (size == null ? same : same.bytes(size)).build();
    }
    return table(name, found.getRowType(types), found.getStatistic(), size);
  }

  /**
   * What the statistic lacks is guessed and named, so that what rests on it is labelled assumed.
   */
  static Table table(
      String name, RelDataType row, Statistic statistic, @Nullable Long statedBytes) {
    List<Column> columns =
        row.getFieldList().stream()
            .map(
                field ->
                    Column.builder(field.getName(), SchemaTypes.of(field.getType()))
                        .nullable(field.getType().isNullable())
                        .build())
            .toList();
    List<String> guesses = new ArrayList<>();
    Double count = statistic.getRowCount();
    if (count == null) {
      guesses.add("its rows, taken as " + UNKNOWN_ROWS);
    }
    if (statedBytes == null && !columns.stream().allMatch(column -> column.type().isFixedWidth())) {
      guesses.add("its bytes, guessed from the types of its columns");
    }
    long rows = count == null ? UNKNOWN_ROWS : Math.max(0, Math.round(count));
    long width = columns.stream().mapToLong(column -> column.type().widthBytes()).sum();
    List<SortKey> order = order(statistic, columns);
    ImmutableBitSet sorted =
        ImmutableBitSet.of(
            order.stream().map(key -> row.getFieldNames().indexOf(key.column())).toList());
    return Table.builder(
            name, rows, statedBytes == null ? Saturating.multiply(rows, width) : statedBytes)
        .columns(columns)
        .sortedBy(order)
        .uniqueKeys(!order.isEmpty() && statistic.isKey(sorted))
        .primaryKey(
            shortestKey(statistic).stream().map(index -> columns.get(index).name()).toList())
        .notModelled(List.copyOf(guesses))
        .build();
  }

  /** The longest of its orders, as far as that is a true sort and not a clustering. */
  private static List<SortKey> order(Statistic statistic, List<Column> columns) {
    return Stream.ofNullable(statistic.getCollations())
        .flatMap(List::stream)
        .map(RelCollation::getFieldCollations)
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of())
        .stream()
        .takeWhile(key -> key.direction != RelFieldCollation.Direction.CLUSTERED)
        .map(
            key ->
                new SortKey(columns.get(key.getFieldIndex()).name(), key.direction.isDescending()))
        .toList();
  }

  private static List<Integer> shortestKey(Statistic statistic) {
    return Stream.ofNullable(statistic.getKeys())
        .flatMap(List::stream)
        .min(Comparator.comparingInt(ImmutableBitSet::cardinality))
        .map(ImmutableBitSet::asList)
        .orElse(List.of());
  }
}

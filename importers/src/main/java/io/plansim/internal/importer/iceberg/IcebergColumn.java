package io.plansim.internal.importer.iceberg;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.importer.common.ColumnSummary;
import io.plansim.internal.number.Saturating;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Sums up what a table's manifests say of one column. */
final class IcebergColumn {
  private final Types.NestedField field;
  private final ColumnType type;
  private final ColumnSummary summary;
  private long diskBytes;

  IcebergColumn(Types.NestedField field) {
    this.field = field;
    this.type = typeOf(field.type());
    this.summary = new ColumnSummary(type);
  }

  int id() {
    return field.fieldId();
  }

  void add(DataFile file) {
    Long nulls = field.isRequired() ? Long.valueOf(0) : figure(file.nullValueCounts());
    summary.add(file.recordCount(), nulls, bound(file.lowerBounds()), bound(file.upperBounds()));
    diskBytes =
        Saturating.add(
            diskBytes, Math.max(0, Objects.requireNonNullElse(figure(file.columnSizes()), 0L)));
  }

  /** Manifests hold only compressed sizes, so for a column of no fixed width this is a guess. */
  long bytes() {
    return Math.max(summary.bytes(type.widthBytes()), type.isFixedWidth() ? 0 : diskBytes);
  }

  Column column(OptionalLong distinct) {
    Column.Builder column =
        summary.addTo(Column.builder(field.name(), type)).nullable(field.isOptional());
    distinct.ifPresent(column::distinct);
    return (type.isFixedWidth() ? column.bytes(bytes()) : column).build();
  }

  private <T> @Nullable T figure(@Nullable Map<Integer, T> byColumn) {
    return byColumn == null ? null : byColumn.get(id());
  }

  private @Nullable String bound(@Nullable Map<Integer, ByteBuffer> bounds) {
    ByteBuffer bound = type.isFixedWidth() ? figure(bounds) : null;
    return bound == null
        ? null
        : text(field.type(), Conversions.fromByteBuffer(field.type(), bound));
  }

  /** A value as Iceberg prints it, with dates and times in ISO 8601. */
  static String text(Type type, @Nullable Object value) {
    return Transforms.identity().toHumanString(type, value);
  }

  private static ColumnType typeOf(Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> ColumnType.BOOL;
      case INTEGER -> ColumnType.INT32;
      case LONG, TIME -> ColumnType.INT64;
      case FLOAT -> ColumnType.FLOAT;
      case DOUBLE -> ColumnType.DOUBLE;
      case DECIMAL ->
          ColumnType.decimal(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case DATE -> ColumnType.DATE;
      case TIMESTAMP, TIMESTAMP_NANO -> ColumnType.TIMESTAMP;
      case LIST -> ColumnType.of(ColumnType.Kind.LIST);
      case MAP -> ColumnType.of(ColumnType.Kind.DICT);
      case STRUCT -> ColumnType.of(ColumnType.Kind.STRUCT);
      case VARIANT -> ColumnType.ANY;
      default -> ColumnType.STRING;
    };
  }
}

package io.plansim.internal.calcite;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.sql.rel.RelTypes;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/** The catalog's types and Calcite's, with the contents of containers. */
public final class SchemaTypes {
  private SchemaTypes() {}

  public static RelDataType of(ColumnType type, boolean nullable, RelDataTypeFactory types) {
    List<RelDataType> parts =
        type.members().stream().map(member -> of(member.type(), true, types)).toList();
    if (parts.isEmpty()) {
      return RelTypes.of(type, nullable, types);
    }
    RelDataType container =
        switch (type.kind()) {
          case LIST -> types.createArrayType(parts.get(0), -1);
          case DICT -> types.createMapType(parts.get(0), parts.get(1));
          case STRUCT ->
              types.createStructType(
                  parts, type.members().stream().map(ColumnType.Member::name).toList());
          default -> types.createSqlType(SqlTypeName.ANY);
        };
    return types.createTypeWithNullability(container, nullable);
  }

  static ColumnType of(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case ARRAY, MULTISET -> ColumnType.listOf(of(requireNonNull(type.getComponentType())));
      case MAP ->
          new ColumnType(
              ColumnType.Kind.DICT,
              0,
              0,
              Stream.of(type.getKeyType(), type.getValueType())
                  .map(part -> new ColumnType.Member("", of(requireNonNull(part))))
                  .toList());
      case ROW ->
          new ColumnType(
              ColumnType.Kind.STRUCT,
              0,
              0,
              type.getFieldList().stream()
                  .map(field -> new ColumnType.Member(field.getName(), of(field.getType())))
                  .toList());
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> ColumnType.TIMESTAMP;
      case UTINYINT, USMALLINT -> ColumnType.INT32;
      case UINTEGER, TIME, TIME_WITH_LOCAL_TIME_ZONE, TIME_TZ -> ColumnType.INT64;
      case UUID -> ColumnType.STRING;
      default -> RelTypes.columnType(type);
    };
  }
}

package io.plansim.internal.sql.rel;

import io.plansim.internal.catalog.ColumnType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/** Translates between the catalog's types and Calcite's. A container is ANY to Calcite. */
public final class RelTypes {
  /** A type that Calcite accepts anywhere. */
  public static final RelDataType ANY = of(ColumnType.ANY, true);

  private RelTypes() {}

  public static RelDataType of(ColumnType type, boolean nullable) {
    return of(type, nullable, Calcite.TYPES);
  }

  public static RelDataType of(ColumnType type, boolean nullable, RelDataTypeFactory types) {
    RelDataType bare =
        type.kind() == ColumnType.Kind.DECIMAL
            ? types.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale())
            : types.createSqlType(typeName(type));
    return types.createTypeWithNullability(bare, nullable);
  }

  public static ColumnType columnType(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case BOOLEAN -> ColumnType.BOOL;
      case TINYINT, SMALLINT, INTEGER -> ColumnType.INT32;
      case BIGINT -> ColumnType.INT64;
      case UBIGINT -> ColumnType.UINT64;
      case REAL -> ColumnType.FLOAT;
      case FLOAT, DOUBLE -> ColumnType.DOUBLE;
      case DECIMAL -> ColumnType.decimal(type.getPrecision(), type.getScale());
      case CHAR, VARCHAR, BINARY, VARBINARY -> ColumnType.STRING;
      case DATE -> ColumnType.DATE;
      case TIMESTAMP -> ColumnType.TIMESTAMP;
      default -> ColumnType.ANY;
    };
  }

  private static SqlTypeName typeName(ColumnType type) {
    return switch (type.kind()) {
      case BOOL -> SqlTypeName.BOOLEAN;
      case INT32 -> SqlTypeName.INTEGER;
      case INT64 -> SqlTypeName.BIGINT;
      case UINT64 -> SqlTypeName.UBIGINT;
      case FLOAT -> SqlTypeName.REAL;
      case DOUBLE -> SqlTypeName.DOUBLE;
      case STRING -> SqlTypeName.VARCHAR;
      case DATE -> SqlTypeName.DATE;
      case TIMESTAMP -> SqlTypeName.TIMESTAMP;
      default -> SqlTypeName.ANY;
    };
  }
}

package io.plansim.internal.sql.rel;

import io.plansim.internal.catalog.Table;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.plan.RelOptSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelDistribution;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelReferentialConstraint;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlAccessType;
import org.apache.calcite.sql.validate.SqlModality;
import org.apache.calcite.sql.validate.SqlMonotonicity;
import org.apache.calcite.sql2rel.InitializerContext;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A table of the catalog as Calcite sees it: columns, but no keys or order to reason from. */
public final class CatalogTable extends AbstractTable implements Prepare.PreparingTable {
  private final Table table;
  private final String name;
  private final RelDataType rowType;

  /** {@code name} is what Calcite looks the table up by. */
  public CatalogTable(Table table, String name, RelDataType rowType) {
    this.table = table;
    this.name = name;
    this.rowType = rowType;
  }

  @Override
  public List<String> getQualifiedName() {
    return List.of(name);
  }

  @Override
  public RelDataType getRowType() {
    return rowType;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory typeFactory) {
    return rowType;
  }

  @Override
  public double getRowCount() {
    return (double) table.rows();
  }

  @Override
  public RelNode toRel(ToRelContext context) {
    return LogicalTableScan.create(context.getCluster(), this, List.of());
  }

  @Override
  public @Nullable RelOptSchema getRelOptSchema() {
    return null;
  }

  @Override
  public List<RelCollation> getCollationList() {
    return List.of();
  }

  @Override
  public @Nullable RelDistribution getDistribution() {
    return null;
  }

  @Override
  public boolean isKey(ImmutableBitSet columns) {
    return false;
  }

  @Override
  public List<ImmutableBitSet> getKeys() {
    return List.of();
  }

  @Override
  public List<RelReferentialConstraint> getReferentialConstraints() {
    return List.of();
  }

  @Override
  @SuppressWarnings("rawtypes") // As Calcite declares it.
  public @Nullable Expression getExpression(Class type) {
    return null;
  }

  @Override
  public RelOptTable extend(List<RelDataTypeField> extendedFields) {
    throw new UnsupportedOperationException("the catalog fixes a table's columns");
  }

  @Override
  public List<ColumnStrategy> getColumnStrategies() {
    return Collections.nCopies(rowType.getFieldCount(), ColumnStrategy.NULLABLE);
  }

  @Override
  public SqlMonotonicity getMonotonicity(String columnName) {
    return SqlMonotonicity.NOT_MONOTONIC;
  }

  @Override
  public SqlAccessType getAllowedAccess() {
    return SqlAccessType.ALL;
  }

  @Override
  public boolean supportsModality(SqlModality modality) {
    return modality == SqlModality.RELATION;
  }

  @Override
  public boolean isTemporal() {
    return false;
  }

  @Deprecated
  @Override
  @SuppressWarnings("InlineMeSuggester") // Calcite deprecates it, yet leaves it abstract.
  public boolean columnHasDefaultValue(RelDataType row, int ordinal, InitializerContext context) {
    return false;
  }
}

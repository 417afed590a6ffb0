package io.plansim.internal.logical;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that writes its query's result to a table.
 *
 * @param target the table's name as written, without quotes
 * @param table the catalog's entry; null if it has none
 * @param targetColumns the written column list; empty if there is none
 * @param partitionedBy the target's partition columns, from the catalog or from CREATE TABLE
 */
public record Insert(
    LogicalNode input,
    Mode mode,
    String target,
    @Nullable Table table,
    List<String> targetColumns,
    List<String> partitionedBy,
    Position position)
    implements LogicalNode.Unary {

  /** INSERT INTO, INSERT OVERWRITE, or CREATE TABLE AS. */
  public enum Mode {
    APPEND,
    OVERWRITE,
    CREATE
  }

  public Insert {
    targetColumns = List.copyOf(targetColumns);
    partitionedBy = List.copyOf(partitionedBy);
  }

  @Override
  public Insert withInput(LogicalNode newInput) {
    return new Insert(newInput, mode, target, table, targetColumns, partitionedBy, position);
  }
}

package io.plansim.internal.engine.chyt.select;

import io.plansim.internal.engine.chyt.input.TableRead;
import io.plansim.internal.input.Position;
import io.plansim.internal.settings.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source of rows, with all that the rules ask of it. A {@code flow} is the place of a result
 * among the query's estimates.
 */
public sealed interface RowSource {
  int flow();

  /** Rows that no YT table holds: {@code numbers}, or a SELECT without FROM. */
  record Generated(@Override int flow) implements RowSource {}

  /** A YT table, directly in FROM or JOIN. */
  record Stored(TableRead read, @Override int flow) implements RowSource {}

  /** UNION, INTERSECT or EXCEPT. */
  record Combined(String operator, List<RowSource> branches, Position position, @Override int flow)
      implements RowSource {}

  /**
   * One SELECT.
   *
   * @param from its sources, as a title: "orders ⋈ users"
   * @param join the first join, if the leftmost source is a YT table
   * @param operands the right side of each join in order, then the subqueries of its expressions
   * @param settings those in force for it
   * @param joinedFlow its rows after FROM and WHERE
   * @param groupedFlow its rows after GROUP BY, if it has one; else the same
   */
  record Select(
      String from,
      RowSource leftmost,
      @Nullable FirstJoin join,
      List<Operand> operands,
      Clauses clauses,
      Settings settings,
      Position position,
      int joinedFlow,
      int groupedFlow,
      @Override int flow)
      implements RowSource {}

  /**
   * What a SELECT reads besides its leftmost source.
   *
   * @param pairedWith for a join without a key, the source whose every row meets each of its own
   */
  record Operand(
      RowSource relation, Role role, boolean global, String name, @Nullable RowSource pairedWith) {}

  /** Where an operand stands. */
  enum Role {
    JOINED,
    IN,
    IN_HAVING,
    SCALAR
  }
}

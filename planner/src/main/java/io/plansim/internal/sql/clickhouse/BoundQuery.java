package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.sql.clickhouse.JoinForm.Side;
import io.plansim.internal.sql.clickhouse.JoinForm.Strictness;
import java.util.Map;
import java.util.Set;

/** A query with its names resolved, and the little that the shared tree has no place for. */
public final class BoundQuery {
  private final LogicalQuery query;
  private final Map<Integer, JoinForm> joinForms;
  private final Set<Integer> limitsWithTies;

  /** Joins and limits are known by where their positions start. */
  BoundQuery(LogicalQuery query, Map<Integer, JoinForm> joinForms, Set<Integer> limitsWithTies) {
    this.query = query;
    this.joinForms = Map.copyOf(joinForms);
    this.limitsWithTies = Set.copyOf(limitsWithTies);
  }

  public LogicalQuery query() {
    return query;
  }

  /** The form of a written join, or of one that a rewrite has made. */
  public JoinForm formOf(Join join) {
    JoinForm written = joinForms.get(join.position().start());
    Side side =
        switch (join.kind()) {
          case LEFT_SEMI, LEFT_ANTI -> Side.LEFT;
          case RIGHT_SEMI, RIGHT_ANTI -> Side.RIGHT;
          default -> Side.valueOf(join.kind().name());
        };
    Strictness picking =
        written != null && written.strictness() == Strictness.ASOF
            ? Strictness.ASOF
            : Strictness.ANY;
    Strictness strictness =
        switch (join.kind()) {
          case LEFT_SEMI, RIGHT_SEMI -> Strictness.SEMI;
          case LEFT_ANTI, RIGHT_ANTI -> Strictness.ANTI;
          default -> join.modifiers().any() ? picking : Strictness.ALL;
        };
    return new JoinForm(side, strictness, join.modifiers().global());
  }

  public boolean keepsTies(RowLimit limit) {
    return limitsWithTies.contains(limit.position().start());
  }
}

package io.plansim.internal.engine.tajo.order;

import static io.plansim.internal.engine.tajo.settings.TajoSettings.BROADCAST_CROSS_JOIN_THRESHOLD;
import static io.plansim.internal.number.Units.KIB;
import static io.plansim.internal.plan.Measure.BYTES;
import static io.plansim.internal.plan.Relation.AT_MOST;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.tajo.settings.Errors;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.plan.Comparison;
import io.plansim.internal.plan.Condition;
import io.plansim.internal.plan.DecisionKind;
import org.jspecify.annotations.Nullable;

/** Refuses cross joins that have no small table ({@code PostLogicalPlanVerifier.visitJoin}). */
public final class CrossJoinCheck {
  private static final DecisionKind CROSS_JOIN = DecisionKind.strategy("cross join check");
  private static final String ALLOWED = "allowed";
  private static final Comparison IS_SMALL =
      Comparison.of(BYTES, "{0}", AT_MOST, BROADCAST_CROSS_JOIN_THRESHOLD);
  private static final Condition HAS_A_TABLE =
      Condition.of("one side is a table", "neither side is a plain table")
          .curedBy("join on an equality");

  private final String name;
  private final Position position;
  private final @Nullable TableInput left;
  private final @Nullable TableInput right;

  public CrossJoinCheck(Join join, OrderedPlan plan) {
    name = plan.nameOf(join);
    position = join.position();
    left = tableOf(join.left(), plan);
    right = tableOf(join.right(), plan);
  }

  /** A filtered table is still a table. A derived table or a join is not. */
  private static @Nullable TableInput tableOf(LogicalNode side, OrderedPlan plan) {
    LogicalNode source = side instanceof Filter filter ? filter.input() : side;
    return source instanceof Scan scan ? plan.inputOf(scan) : null;
  }

  public boolean passes(Reasons why) {
    if (left != null && right == null) {
      // Tajo tests sizes only when the right side is a table.
      return true;
    }
    why.deciding(CROSS_JOIN, name, position).trying(ALLOWED);
    if (!why.check(HAS_A_TABLE, right != null) || right == null) {
      why.reject(
          Errors.CROSS_JOIN_INVALID_INPUTS,
          "Tajo runs a cross join only if one side is a plain table, not a join or a derived table",
          position);
      return false;
    }
    TableInput smaller = left != null && why.traced(left.volume < right.volume) ? left : right;
    smaller.qualify(why);
    if (!why.about(smaller.name).holds(IS_SMALL, smaller.volume)) {
      why.reject(Errors.CROSS_JOIN_TOO_LARGE, why.explaining() ? tooLarge(smaller) : "", position);
      return false;
    }
    why.chose(ALLOWED);
    return true;
  }

  private static String tooLarge(TableInput table) {
    return "Tajo runs a cross join only if a table in it is small; join on an equality, or raise "
        + BROADCAST_CROSS_JOIN_THRESHOLD
        + " to "
        + Saturating.ceilDiv(table.volume, KIB);
  }
}

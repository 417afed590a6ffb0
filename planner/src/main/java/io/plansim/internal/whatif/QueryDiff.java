package io.plansim.internal.whatif;

import io.plansim.internal.cost.ClusterProfile;
import java.util.List;

/**
 * All that {@code diff} tells: how two plans differ, what that costs, and which rules of another
 * version cause it.
 */
public record QueryDiff(PlanDiff plans, CostChange cost, List<VersionCause> causes) {
  public static QueryDiff of(PlanDiff plans, ClusterProfile profile, List<VersionCause> causes) {
    return new QueryDiff(plans, CostChange.of(plans, profile), causes);
  }
}

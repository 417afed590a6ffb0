package io.plansim.calcite;

import org.apache.calcite.plan.Convention;
import org.apache.calcite.rel.RelNode;

/**
 * A node of a plan that plansim predicts. It describes a plan, and cannot be run or optimized
 * further.
 */
public interface PredictedRel extends RelNode {
  /** The convention of all such nodes. */
  Convention CONVENTION = new Convention.Impl("PLANSIM", PredictedRel.class);
}

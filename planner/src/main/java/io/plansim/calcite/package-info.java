/**
 * Public API for Calcite users. {@link io.plansim.calcite.CalciteCatalogs} turns schemas into
 * catalogs and back, {@link io.plansim.calcite.CalciteQueries} takes a tree as the query, {@link
 * io.plansim.calcite.PredictedPlans} gives the plan as a tree, and {@link
 * io.plansim.calcite.EstimatorMetadata} lends Calcite plansim's estimator.
 */
@NullMarked
package io.plansim.calcite;

import org.jspecify.annotations.NullMarked;

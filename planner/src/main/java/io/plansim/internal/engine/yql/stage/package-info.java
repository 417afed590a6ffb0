/**
 * The rules for each kind of node but joins: reads, row-by-row work, aggregation, windows, sorts
 * and limits. {@link io.plansim.internal.engine.yql.stage.Stages} prepares them from a script's
 * logical form.
 */
@NullMarked
package io.plansim.internal.engine.yql.stage;

import org.jspecify.annotations.NullMarked;

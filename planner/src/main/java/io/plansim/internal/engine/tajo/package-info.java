/**
 * Apache Tajo 0.11.1. Preparing rewrites each statement as Tajo's logical optimizer does ({@code
 * Rewriter}, {@code FromClause}). Sizing orders the joins ({@code JoinOrder}), prunes partitions
 * and cuts the plan into execution blocks ({@code BlockCutter}). Deciding checks cross joins,
 * merges blocks for broadcast joins, and then starts each stage: partitions, tasks, algorithms and
 * spills.
 */
@NullMarked
package io.plansim.internal.engine.tajo;

import org.jspecify.annotations.NullMarked;

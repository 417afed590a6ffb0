/**
 * One ClickHouse server over MergeTree tables and files. Preparing applies the engine's rewrites
 * ({@link PlanRewriter}); sizing prunes granules ({@link Granules}), orders joins ({@link
 * JoinOrder}) and builds a tree of {@link Operator}s; deciding runs their rules. Distributed
 * tables, partitions and skip indexes are not modelled.
 */
@NullMarked
package io.plansim.internal.engine.clickhouse;

import org.jspecify.annotations.NullMarked;

/**
 * The parts and granules of a MergeTree table at one size, and the steps that prune them:
 * partitions, column statistics, the primary index and skip indexes.
 */
@NullMarked
package io.plansim.internal.engine.clickhouse.part;

import org.jspecify.annotations.NullMarked;

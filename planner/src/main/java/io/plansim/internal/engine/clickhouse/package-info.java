/**
 * One ClickHouse server over MergeTree tables and files. Preparing applies the rewrites; sizing
 * prunes granules, orders joins and builds a tree of pipeline steps; deciding runs their rules.
 */
@NullMarked
package io.plansim.internal.engine.clickhouse;

import org.jspecify.annotations.NullMarked;

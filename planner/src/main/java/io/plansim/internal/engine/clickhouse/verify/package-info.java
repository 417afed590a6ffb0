/** Reads the facts of a plan from what the real ClickHouse prints for EXPLAIN. */
@NullMarked
package io.plansim.internal.engine.clickhouse.verify;

import org.jspecify.annotations.NullMarked;

/** One join: its build side, its algorithm, and whether it fits in memory. */
@NullMarked
package io.plansim.internal.engine.clickhouse.join;

import org.jspecify.annotations.NullMarked;

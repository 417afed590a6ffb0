/** DuckDB's row estimates and its search for the join order with the fewest intermediate rows. */
@NullMarked
package io.plansim.internal.engine.worker.duckdb.order;

import org.jspecify.annotations.NullMarked;

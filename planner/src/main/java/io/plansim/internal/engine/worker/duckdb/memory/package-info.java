/**
 * What DuckDB's operators hold in memory. The layouts are those of its source; the factors that it
 * does not fix were fitted to the runs in {@code fidelity/duckdb-memory}.
 */
@NullMarked
package io.plansim.internal.engine.worker.duckdb.memory;

import org.jspecify.annotations.NullMarked;

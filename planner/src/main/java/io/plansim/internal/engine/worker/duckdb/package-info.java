/**
 * DuckDB's choices. {@code rewrite} runs once for a query; {@code order} and the column, build-side
 * and bounds passes here run for each set of sizes; the rules run for each point.
 */
@NullMarked
package io.plansim.internal.engine.worker.duckdb;

import org.jspecify.annotations.NullMarked;

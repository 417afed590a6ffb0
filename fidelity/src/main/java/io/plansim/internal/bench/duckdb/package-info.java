/**
 * Runs real DuckDB beside plansim: generated Parquet tables, a differential test of the worker's
 * DuckDB rules, and a check of the cost model against measured runs.
 */
@NullMarked
package io.plansim.internal.bench.duckdb;

import org.jspecify.annotations.NullMarked;

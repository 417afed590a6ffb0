/**
 * The SQL sessions worker, which runs each task on DuckDB or DataFusion within one allocation of
 * CPU and memory. {@code config} is its settings, {@code operator} what the two targets share, and
 * {@code duckdb} and {@code datafusion} hold each target's rules.
 */
@NullMarked
package io.plansim.internal.engine.worker;

import org.jspecify.annotations.NullMarked;

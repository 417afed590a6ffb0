/**
 * The least and greatest values that DuckDB knows of columns and expressions, and what they prove.
 */
@NullMarked
package io.plansim.internal.engine.worker.duckdb.bounds;

import org.jspecify.annotations.NullMarked;

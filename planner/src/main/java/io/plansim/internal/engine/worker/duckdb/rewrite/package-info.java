/**
 * DuckDB's rewrites that no size affects, in its order: expressions, subqueries, shared WITH
 * queries, filter movement, and the removal of needless joins.
 */
@NullMarked
package io.plansim.internal.engine.worker.duckdb.rewrite;

import org.jspecify.annotations.NullMarked;

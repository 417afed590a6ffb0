/**
 * What DuckDB knows of a table when it plans: how it is stored, which filters its reader takes, and
 * how many rows and values it believes.
 */
@NullMarked
package io.plansim.internal.engine.worker.duckdb.scan;

import org.jspecify.annotations.NullMarked;

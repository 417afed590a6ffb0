/** Which of DuckDB's rules are in force: those of a release, less what a setting switches off. */
@NullMarked
package io.plansim.internal.engine.worker.duckdb.release;

import org.jspecify.annotations.NullMarked;

/** Parquet files, CSV files and DuckDB databases, read through an embedded DuckDB. */
@NullMarked
package io.plansim.internal.importer.data;

import org.jspecify.annotations.NullMarked;

/**
 * One parser for the queries of ClickHouse, DuckDB, DataFusion and Tajo, and the {@link
 * io.plansim.internal.sql.syntax.Syntax} tree that it gives. It knows no table and no function.
 */
@NullMarked
package io.plansim.internal.sql.syntax;

import org.jspecify.annotations.NullMarked;

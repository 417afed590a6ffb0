/**
 * What the SQL of ClickHouse, DuckDB, DataFusion and Tajo shares. A text becomes a tree in {@code
 * syntax}, gets its names in {@code resolve}, and is checked and lowered in {@code bind}; {@code
 * standard} and {@code clickhouse} drive these steps for their scripts. No type is checked.
 */
@NullMarked
package io.plansim.internal.sql;

import org.jspecify.annotations.NullMarked;

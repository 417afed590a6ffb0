/**
 * CHYT, ClickHouse over YTsaurus: how a query is spread over the instances of a clique. {@code
 * YtTables} finds the tables and {@code RowSources} lowers the query; {@code Coordinator} then
 * applies the rules for joins, stages, streams and inserts to each SELECT.
 */
@NullMarked
package io.plansim.internal.engine.chyt;

import org.jspecify.annotations.NullMarked;

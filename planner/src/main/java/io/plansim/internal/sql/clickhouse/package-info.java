/**
 * ClickHouse's SQL, which CHYT speaks too. The lexer and parsers give a {@link Syntax} tree; {@link
 * Lowering} resolves its names by ClickHouse's rules and builds standard Calcite nodes for the
 * shared front end. What standard SQL cannot say, such as FINAL or ANY JOIN, travels beside the
 * tree. No engine's planning rule lives here.
 */
@NullMarked
package io.plansim.internal.sql.clickhouse;

import org.jspecify.annotations.NullMarked;

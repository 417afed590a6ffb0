/**
 * Resolves the names of a syntax tree by its dialect's rules, and builds the nodes that Calcite
 * validates. WITH queries, views, aliases and stars are spelled out where they are used.
 */
@NullMarked
package io.plansim.internal.sql.resolve;

import org.jspecify.annotations.NullMarked;

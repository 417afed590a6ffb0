/**
 * A standard-SQL query as it was written, free of Calcite. {@link
 * io.plansim.internal.logical.Block} says how the clauses of a SELECT stack. Nothing here is
 * particular to an engine, and nothing rewrites the tree: that is {@code logical.rewrite}.
 */
@NullMarked
package io.plansim.internal.logical;

import org.jspecify.annotations.NullMarked;

/** Binds queries: SELECT with its joins and clauses, set operations, PROCESS and REDUCE. */
@NullMarked
package io.plansim.internal.engine.yql.bind.query;

import org.jspecify.annotations.NullMarked;

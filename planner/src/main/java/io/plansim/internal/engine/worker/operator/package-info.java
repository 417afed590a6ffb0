/**
 * What DuckDB and DataFusion share: the tree of operators, what really flows through it, the memory
 * rule, and the wording of steps.
 */
@NullMarked
package io.plansim.internal.engine.worker.operator;

import org.jspecify.annotations.NullMarked;

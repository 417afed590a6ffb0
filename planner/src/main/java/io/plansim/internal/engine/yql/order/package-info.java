/**
 * The search of {@code PRAGMA CostBasedOptimizer = 'native'}: dynamic programming over the
 * connected parts of a join hypergraph, under the YT provider's cost function. It is a pure
 * function of a tree and its inputs' statistics.
 */
@NullMarked
package io.plansim.internal.engine.yql.order;

import org.jspecify.annotations.NullMarked;

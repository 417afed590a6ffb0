/**
 * What will really flow through a query: table sizes at a what-if point, and the rows and widths of
 * intermediate results.
 *
 * <p>What an engine <em>believes</em> about sizes belongs to that engine, not here.
 */
@NullMarked
package io.plansim.internal.estimate;

import org.jspecify.annotations.NullMarked;

/**
 * The interface that every engine implements, in three stages: prepare (once), size (once for each
 * set of table sizes) and decide (once for each what-if point). Rules make their comparisons
 * through {@link io.plansim.internal.engine.Reasons}, so one code path decides, explains and
 * traces.
 */
@NullMarked
package io.plansim.internal.engine;

import org.jspecify.annotations.NullMarked;

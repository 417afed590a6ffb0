/**
 * How each JOIN becomes YT operations. {@link io.plansim.internal.engine.yql.join.JoinRules} tries
 * the strategies in the engine's order; each strategy has a class of its own.
 */
@NullMarked
package io.plansim.internal.engine.yql.join;

import org.jspecify.annotations.NullMarked;

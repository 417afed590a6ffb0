/**
 * Public API: start at {@link io.plansim.PlanSim}. This package and {@code io.plansim.junit} keep
 * working from release to release. Everything under {@code io.plansim.internal} may change at any
 * time, whatever its modifiers.
 */
@NullMarked
package io.plansim;

import org.jspecify.annotations.NullMarked;

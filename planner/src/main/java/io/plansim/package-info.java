/**
 * Public API: start at {@link io.plansim.PlanSim}. This package and its subpackages keep working
 * from release to release, but for {@code io.plansim.internal}: all of that may change at any time,
 * whatever its modifiers.
 */
@NullMarked
package io.plansim;

import org.jspecify.annotations.NullMarked;

/**
 * What a plan costs: the quantities that its steps move, a model of how long they take on a cluster
 * profile, and the fit of a profile to measured runs. The quantities come from the engines.
 */
@NullMarked
package io.plansim.internal.cost;

import org.jspecify.annotations.NullMarked;

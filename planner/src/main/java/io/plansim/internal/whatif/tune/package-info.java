/**
 * Finds the defaults that suit a whole set of queries. Each setting is tried at every value at
 * which some plan flips, and at round values between; every candidate is planned anew from its own
 * text before it is shown.
 */
@NullMarked
package io.plansim.internal.whatif.tune;

import org.jspecify.annotations.NullMarked;

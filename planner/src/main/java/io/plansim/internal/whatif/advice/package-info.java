/**
 * Searches the settings for a wanted plan, or for cheaper ones. Every proposal is in round values,
 * and has been planned anew from its own text before it is shown.
 */
@NullMarked
package io.plansim.internal.whatif.advice;

import org.jspecify.annotations.NullMarked;

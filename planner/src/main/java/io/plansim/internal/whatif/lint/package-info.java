/** Finds settings that are wrong or idle, and decisions that are about to flip. */
@NullMarked
package io.plansim.internal.whatif.lint;

import org.jspecify.annotations.NullMarked;

/** Whole-number arithmetic that cannot overflow, and numbers worded for people. */
@NullMarked
package io.plansim.internal.number;

import org.jspecify.annotations.NullMarked;

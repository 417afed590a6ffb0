/**
 * The work behind {@code io.plansim.calcite}: tables both ways, trees as SQL, and estimates of
 * trees.
 */
@NullMarked
package io.plansim.internal.calcite;

import org.jspecify.annotations.NullMarked;

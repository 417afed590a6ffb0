/**
 * What several engines ask of expressions and trees: constants, ranges, null rejection, the sides
 * of a join's condition, the columns that are needed, and the rows that really flow.
 */
@NullMarked
package io.plansim.internal.logical.analysis;

import org.jspecify.annotations.NullMarked;

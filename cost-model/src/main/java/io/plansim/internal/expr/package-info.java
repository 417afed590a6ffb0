/**
 * Scalar expressions, free of Calcite. Front ends lower to them; the estimator and the engines read
 * them.
 */
@NullMarked
package io.plansim.internal.expr;

import org.jspecify.annotations.NullMarked;

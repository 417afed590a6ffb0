/** plansim against Calcite, on Calcite's own trees of TPC-H. */
@NullMarked
package io.plansim.internal.bench.calcite;

import org.jspecify.annotations.NullMarked;

/**
 * Targets for the coverage-guided fuzzer. In each, any input must give a result or an
 * InputException.
 */
@NullMarked
package io.plansim.internal.bench.fuzz;

import org.jspecify.annotations.NullMarked;

/** Seeded choices for the generators of the differential tests. */
@NullMarked
package io.plansim.internal.bench.random;

import org.jspecify.annotations.NullMarked;

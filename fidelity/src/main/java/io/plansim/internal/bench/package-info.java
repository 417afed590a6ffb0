/** What the benchmarks and the differential tests share. */
@NullMarked
package io.plansim.internal.bench;

import org.jspecify.annotations.NullMarked;

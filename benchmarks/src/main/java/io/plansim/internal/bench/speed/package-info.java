/**
 * Times plansim and its peers side by side. {@code Speed} runs the JMH benchmarks and the
 * whole-process measurements of this package, and prints their ratios.
 */
@NullMarked
package io.plansim.internal.bench.speed;

import org.jspecify.annotations.NullMarked;

/**
 * Times plansim. {@code Speed} measures it beside DuckDB and prints the ratios; {@code Jmh} runs
 * JMH on a user's own queries.
 */
@NullMarked
package io.plansim.internal.bench.speed;

import org.jspecify.annotations.NullMarked;

/**
 * What a term evaluates to before the query runs: values, their types, and the {@code $names} and
 * columns in reach.
 */
@NullMarked
package io.plansim.internal.engine.yql.bind.value;

import org.jspecify.annotations.NullMarked;

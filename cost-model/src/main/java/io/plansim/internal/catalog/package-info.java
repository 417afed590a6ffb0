/**
 * Tables, columns and their statistics, with the reader and writer of catalog files.
 *
 * <p>The model holds statistics as they were stated and remembers which were left out. Statistics
 * at another scale come from {@code estimate.Sizes}; what an engine makes of them is not here.
 */
@NullMarked
package io.plansim.internal.catalog;

import org.jspecify.annotations.NullMarked;

/**
 * Rewrites and analyses of a logical tree that several engines need. Each engine chooses its own
 * and their order; the usual one is {@code Decorrelator}, {@code FilterPushDown}, its own join
 * order, then {@code NeededColumns} and {@code TrueSizes}.
 */
@NullMarked
package io.plansim.internal.logical.analysis;

import org.jspecify.annotations.NullMarked;

/**
 * What the engines' rewrites share: the list of passes by which each prepares a query, and the walk
 * that moves filters down.
 */
@NullMarked
package io.plansim.internal.logical.rewrite;

import org.jspecify.annotations.NullMarked;

/**
 * Holds scenarios against their expectations and snapshots, and says for each failure what changed
 * and why.
 */
@NullMarked
package io.plansim.internal.check;

import org.jspecify.annotations.NullMarked;

/** How a join runs across the clique, and what would let it run otherwise. */
@NullMarked
package io.plansim.internal.engine.chyt.join;

import org.jspecify.annotations.NullMarked;

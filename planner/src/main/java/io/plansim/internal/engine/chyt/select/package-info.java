/** A query lowered to the SELECTs that CHYT spreads, each with what its syntax decides. */
@NullMarked
package io.plansim.internal.engine.chyt.select;

import org.jspecify.annotations.NullMarked;

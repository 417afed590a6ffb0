/** How a SELECT or an INSERT is spread: its processing stage, secondary queries and streams. */
@NullMarked
package io.plansim.internal.engine.chyt.spread;

import org.jspecify.annotations.NullMarked;

/** Reads the plans that Tajo prints, for {@code verify}. */
@NullMarked
package io.plansim.internal.engine.tajo.printed;

import org.jspecify.annotations.NullMarked;

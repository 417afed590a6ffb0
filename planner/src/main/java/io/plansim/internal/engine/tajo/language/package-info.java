/** SQL that Tajo rejects, misreads or spells its own way. */
@NullMarked
package io.plansim.internal.engine.tajo.language;

import org.jspecify.annotations.NullMarked;

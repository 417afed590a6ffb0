/** What Tajo's logical optimizer does to a statement before it orders the joins. */
@NullMarked
package io.plansim.internal.engine.tajo.rewrite;

import org.jspecify.annotations.NullMarked;

/** Session variables, the ways to set them, and the facts and errors that a plan reports. */
@NullMarked
package io.plansim.internal.engine.tajo.settings;

import org.jspecify.annotations.NullMarked;

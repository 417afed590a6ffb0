/** Runs an engine through its stages. This is the only package that lists the engines. */
@NullMarked
package io.plansim.internal.simulate;

import org.jspecify.annotations.NullMarked;

/**
 * A plan as text for a terminal or a failed test, and the small tools that other text renderers
 * share.
 */
@NullMarked
package io.plansim.internal.text;

import org.jspecify.annotations.NullMarked;

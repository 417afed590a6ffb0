/** Literals, and the operators and functions that binding works out over constants. */
@NullMarked
package io.plansim.internal.engine.yql.bind.constant;

import org.jspecify.annotations.NullMarked;

/** What is known of YQL's built-in functions and modules without calling them. */
@NullMarked
package io.plansim.internal.engine.yql.bind.function;

import org.jspecify.annotations.NullMarked;

/** Binds terms: columns, operators, calls, aggregates, window functions and parameters. */
@NullMarked
package io.plansim.internal.engine.yql.bind.expression;

import org.jspecify.annotations.NullMarked;

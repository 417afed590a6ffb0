/**
 * YTsaurus YQL. A script goes through {@code syntax}, {@code bind} and {@code rewrite} to its
 * {@code logical} form; {@code stage} and {@code join} then hold the rules that make YT operations
 * of it, and {@code jobs} those that split them.
 */
@NullMarked
package io.plansim.internal.engine.yql;

import org.jspecify.annotations.NullMarked;

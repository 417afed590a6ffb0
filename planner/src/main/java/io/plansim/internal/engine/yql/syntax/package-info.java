/**
 * YQL text to a syntax tree, by a hand-written lexer and recursive descent. It knows no catalog and
 * resolves no name. Most keywords may also be names, so the lexer marks none and the parsers
 * decide.
 */
@NullMarked
package io.plansim.internal.engine.yql.syntax;

import org.jspecify.annotations.NullMarked;

/**
 * The scanner and the token cursor under every SQL grammar: those of the engines, and the DDL that
 * the importers read. A grammar says how it differs in a {@link io.plansim.internal.token.Lexicon}.
 */
@NullMarked
package io.plansim.internal.token;

import org.jspecify.annotations.NullMarked;

/**
 * What an explained plan says: steps, their decisions, the findings behind each, and facts. It is
 * plain data that names no engine; renderers word it.
 */
@NullMarked
package io.plansim.internal.plan;

import org.jspecify.annotations.NullMarked;

/**
 * What every reader shares: a user's text, places in it, errors and warnings that point there,
 * stated limits, and writing a file without risking the old one.
 */
@NullMarked
package io.plansim.internal.input;

import org.jspecify.annotations.NullMarked;

/**
 * The plansim command: one class for each subcommand. Commands read flags, call the library and
 * pick a renderer; they hold no rules.
 */
@NullMarked
package io.plansim.internal.cli;

import org.jspecify.annotations.NullMarked;

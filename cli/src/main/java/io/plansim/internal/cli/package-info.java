/**
 * The plansim command: one class for each subcommand, and the options that they share. Commands
 * read flags, call the library and pick a renderer; they hold no rules.
 */
@NullMarked
package io.plansim.internal.cli;

import org.jspecify.annotations.NullMarked;

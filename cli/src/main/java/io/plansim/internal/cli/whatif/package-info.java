/**
 * The what-if commands with their text and CSV forms. Each takes one query, or a directory of
 * scenarios that it answers on all cores.
 */
@NullMarked
package io.plansim.internal.cli.whatif;

import org.jspecify.annotations.NullMarked;

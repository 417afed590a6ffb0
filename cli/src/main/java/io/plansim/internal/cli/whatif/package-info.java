/**
 * The what-if commands. Each takes one query, or a directory whose queries it answers on all cores.
 */
@NullMarked
package io.plansim.internal.cli.whatif;

import org.jspecify.annotations.NullMarked;

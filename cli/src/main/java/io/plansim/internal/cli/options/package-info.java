/** What the commands share: the terminal, the exit status, and the flags for input and output. */
@NullMarked
package io.plansim.internal.cli.options;

import org.jspecify.annotations.NullMarked;

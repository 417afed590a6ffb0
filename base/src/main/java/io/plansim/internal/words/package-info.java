/** The wording of lists and names, and the quoting of users' text in queries and commands. */
@NullMarked
package io.plansim.internal.words;

import org.jspecify.annotations.NullMarked;

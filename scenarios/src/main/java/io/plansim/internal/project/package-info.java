/**
 * A team's repository as scenarios: which files are scripts, which plansim.yaml governs each, and
 * how a table that one script writes feeds those that read it. Start at {@link
 * io.plansim.internal.project.Suite}.
 */
@NullMarked
package io.plansim.internal.project;

import org.jspecify.annotations.NullMarked;

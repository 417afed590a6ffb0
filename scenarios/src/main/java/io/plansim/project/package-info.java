/**
 * Public API: the queries of scenario files and projects. Start at {@link
 * io.plansim.project.Project}.
 */
@NullMarked
package io.plansim.project;

import org.jspecify.annotations.NullMarked;

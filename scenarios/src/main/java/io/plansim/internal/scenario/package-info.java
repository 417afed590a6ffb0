/**
 * Reads scenarios and cases: files that name an engine, a catalog, a query and settings, and may
 * say what they expect. Checking them is in the package {@code check}.
 */
@NullMarked
package io.plansim.internal.scenario;

import org.jspecify.annotations.NullMarked;

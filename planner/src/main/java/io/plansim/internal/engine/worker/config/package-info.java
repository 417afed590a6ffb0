/**
 * The worker's {@code [session]} configuration: its settings, the TOML file, validation, and the
 * budgets that follow from an allocation.
 */
@NullMarked
package io.plansim.internal.engine.worker.config;

import org.jspecify.annotations.NullMarked;

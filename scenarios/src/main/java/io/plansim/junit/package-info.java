/**
 * Public API: plan regression tests with JUnit 5. {@link io.plansim.junit.Scenarios} runs scenario
 * files, and {@link io.plansim.junit.PlanAssert} asserts on one plan.
 */
@NullMarked
package io.plansim.junit;

import org.jspecify.annotations.NullMarked;

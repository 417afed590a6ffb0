package io.plansim.internal.cost;

/**
 * What a {@link Schedule} comes to, without its steps.
 *
 * @param work bytes and jobs summed over the steps, and the most memory that any job holds
 */
public record TotalCost(Work work, double slotSeconds, double wallSeconds) {}

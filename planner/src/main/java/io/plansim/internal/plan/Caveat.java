package io.plansim.internal.plan;

/** Why a decision is less than exact, and if possible what would settle it. */
public record Caveat(Certainty certainty, String reason) {}

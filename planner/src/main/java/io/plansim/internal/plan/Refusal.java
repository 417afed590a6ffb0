package io.plansim.internal.plan;

import io.plansim.internal.input.Position;
import org.jspecify.annotations.Nullable;

/** Why the engine would reject or fail a query. {@code code} is the fact {@code error}. */
public record Refusal(String code, String message, @Nullable Position position) {}

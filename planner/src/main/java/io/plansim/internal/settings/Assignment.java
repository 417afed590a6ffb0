package io.plansim.internal.settings;

import org.jspecify.annotations.Nullable;

/**
 * A name and a value as somebody wrote them, not yet checked.
 *
 * @param value null puts the setting back to its default
 */
public record Assignment(String name, @Nullable String value, Origin origin) {}

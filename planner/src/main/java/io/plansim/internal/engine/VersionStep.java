package io.plansim.internal.engine;

/**
 * One rule or default in which two versions of an engine differ.
 *
 * @param name the engine's own name for the rule or setting
 * @param description how the version at the end of the way behaves
 * @param engine with this difference, and all those before it on the way
 */
public record VersionStep(String name, String description, Engine engine) {}

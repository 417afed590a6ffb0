package io.plansim.internal.engine.yql.flow;

/** A prepared part of a script: all that is known of it at any sizes and settings. Immutable. */
public interface Stage {
  Sized at(Sizing sizing);
}

/**
 * YQL's pragmas: their declarations by concern, the engine's own parsing of their values, and how a
 * script's PRAGMA statements apply to its statements and clusters.
 */
@NullMarked
package io.plansim.internal.engine.yql.settings;

import org.jspecify.annotations.NullMarked;

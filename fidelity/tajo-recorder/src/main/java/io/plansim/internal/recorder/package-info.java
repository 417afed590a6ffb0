/**
 * Drives the released Tajo 0.11.1 planner in process, with no server and no socket. It needs a JVM
 * of its own, because Tajo's Guava and protobuf clash with Calcite's.
 */
@NullMarked
package io.plansim.internal.recorder;

import org.jspecify.annotations.NullMarked;

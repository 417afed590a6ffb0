/**
 * How work becomes YT operations: fusion, Maps side by side, the shuffle step, the rewrites that
 * add a Merge, publishing, and the walk that reports the operations in execution order.
 */
@NullMarked
package io.plansim.internal.engine.yql.operations;

import org.jspecify.annotations.NullMarked;

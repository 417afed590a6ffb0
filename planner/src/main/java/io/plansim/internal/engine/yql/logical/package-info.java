/**
 * A YQL script after the engine's logical rewrites, immutable and free of Calcite. It holds all
 * that no size and no {@code yt.} pragma changes, and says nothing of YT operations.
 *
 * <p>Start at {@link io.plansim.internal.engine.yql.logical.LogicalScript}. Each statement is a
 * tree of nodes; the trees meet in {@link io.plansim.internal.engine.yql.logical.Shared} results.
 */
@NullMarked
package io.plansim.internal.engine.yql.logical;

import org.jspecify.annotations.NullMarked;

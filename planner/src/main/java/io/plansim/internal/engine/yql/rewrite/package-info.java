/**
 * The engine's logical rewrites, applied while the bound relations are lowered to {@link
 * io.plansim.internal.engine.yql.logical}: filters move down, projections move up over joins,
 * nested joins fuse, cross joins become inner, and unused columns go. Start at {@link
 * io.plansim.internal.engine.yql.rewrite.FrontEnd}.
 */
@NullMarked
package io.plansim.internal.engine.yql.rewrite;

import org.jspecify.annotations.NullMarked;

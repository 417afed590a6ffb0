package io.plansim.internal.engine.yql.logical;

import io.plansim.internal.expr.Expr;
import java.util.List;

/**
 * The part of a filter that the engine can turn into ranges of its tables' sort key.
 *
 * @param columns the prefix of the sort key that the ranges bound
 * @param terms the AND terms that the ranges express exactly
 * @param complete whether they are all of the filter's terms, so that no mapper need remain
 * @param count the number of ranges
 */
public record KeyRanges(List<String> columns, List<Expr> terms, boolean complete, long count) {}

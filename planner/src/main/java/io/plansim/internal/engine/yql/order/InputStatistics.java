package io.plansim.internal.engine.yql.order;

import java.util.Map;

/**
 * What the optimizer knows of one input.
 *
 * @param bytes of its whole tables, unread columns included
 * @param firstSortColumn its id, or a negative number
 * @param distinct by the ids of those key columns whose counts it has fetched
 */
public record InputStatistics(
    double rows,
    double bytes,
    boolean fitsMapJoin,
    boolean fitsLookupJoin,
    int firstSortColumn,
    Map<Integer, Double> distinct) {}

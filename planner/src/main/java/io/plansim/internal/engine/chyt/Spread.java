package io.plansim.internal.engine.chyt;

/**
 * How one read is spread over the clique.
 *
 * @param streams the input streams requested
 * @param weight of all tables read
 */
record Spread(long queries, long streams, Weight weight) {}

package io.plansim.internal.engine.yql.logical;

/**
 * A TABLESAMPLE or SAMPLE clause.
 *
 * @param fraction the share of rows kept, from 0 to 1
 * @param skipsBlocks true for SYSTEM, which reads only that share; BERNOULLI reads everything
 */
public record Sampling(double fraction, boolean skipsBlocks) {}

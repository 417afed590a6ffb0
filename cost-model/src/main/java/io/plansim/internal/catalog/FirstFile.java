package io.plansim.internal.catalog;

/**
 * The first of a table's files in the order of their paths, from which DuckDB guesses the rows of
 * them all.
 *
 * @param dataBytes its size without the footer
 */
public record FirstFile(long rows, long dataBytes) {}

package io.plansim.internal.engine;

import java.util.List;

/**
 * The tables that a script reads, found without a catalog.
 *
 * @param tables names or paths; a range of tables is its directory
 * @param commands shell lines that collect their statistics and import them, safely quoted
 */
public record TableListing(List<String> tables, List<String> commands) {}

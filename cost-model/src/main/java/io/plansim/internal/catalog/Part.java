package io.plansim.internal.catalog;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * An active part of a ClickHouse table.
 *
 * @param min the least value of the table's first sort column in this part
 * @param max the greatest
 */
public record Part(long rows, OptionalLong granules, Optional<Bound> min, Optional<Bound> max) {}

/**
 * ClickHouse's index analysis: what a filter says of the keys of an index, and whether rows whose
 * keys lie in some ranges can pass it.
 */
@NullMarked
package io.plansim.internal.engine.clickhouse.index;

import org.jspecify.annotations.NullMarked;

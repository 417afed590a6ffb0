/**
 * Reading a table: which granules, through which projection, in what order and how many streams.
 */
@NullMarked
package io.plansim.internal.engine.clickhouse.read;

import org.jspecify.annotations.NullMarked;

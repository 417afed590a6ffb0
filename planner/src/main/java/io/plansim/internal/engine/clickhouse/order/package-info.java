/** The order of joins, and the row counts that ClickHouse believes when it picks one. */
@NullMarked
package io.plansim.internal.engine.clickhouse.order;

import org.jspecify.annotations.NullMarked;

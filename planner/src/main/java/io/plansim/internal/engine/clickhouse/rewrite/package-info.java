/** What ClickHouse does to a query's tree before it looks at any size. */
@NullMarked
package io.plansim.internal.engine.clickhouse.rewrite;

import org.jspecify.annotations.NullMarked;

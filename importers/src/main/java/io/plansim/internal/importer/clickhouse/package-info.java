/** What ClickHouse's system tables say of its tables, exported as JSON lines. */
@NullMarked
package io.plansim.internal.importer.clickhouse;

import org.jspecify.annotations.NullMarked;

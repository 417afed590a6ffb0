/**
 * Holds plansim against the real ClickHouse, which runs embedded in Node.js: a recorder of cases,
 * an import of whole workloads, and a differential test on generated schemas and queries.
 */
@NullMarked
package io.plansim.internal.bench.clickhouse;

import org.jspecify.annotations.NullMarked;

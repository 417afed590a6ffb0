/** GROUP BY and DISTINCT: the method, the hash table and its spilling. */
@NullMarked
package io.plansim.internal.engine.clickhouse.aggregate;

import org.jspecify.annotations.NullMarked;

/** ORDER BY and windows. */
@NullMarked
package io.plansim.internal.engine.clickhouse.sort;

import org.jspecify.annotations.NullMarked;

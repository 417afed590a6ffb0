/** The order of joins, from the volumes of tables after their partitions are pruned. */
@NullMarked
package io.plansim.internal.engine.tajo.order;

import org.jspecify.annotations.NullMarked;

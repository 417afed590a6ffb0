/** DataFusion's choices: its statistics, join selection, aggregate modes and scan partitions. */
@NullMarked
package io.plansim.internal.engine.worker.datafusion;

import org.jspecify.annotations.NullMarked;

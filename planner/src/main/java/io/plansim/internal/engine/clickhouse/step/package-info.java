/** What all steps of a pipeline share: streams, memory and names. */
@NullMarked
package io.plansim.internal.engine.clickhouse.step;

import org.jspecify.annotations.NullMarked;

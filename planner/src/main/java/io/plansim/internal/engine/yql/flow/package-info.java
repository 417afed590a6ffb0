/**
 * What YQL's rules work on: stages of a script at given sizes, the flows of rows between them, and
 * the YT operations that a run builds. Flows and operations are mutable and pooled in a {@link
 * io.plansim.internal.engine.yql.flow.PlanningRun}, so that a what-if point allocates nothing.
 */
@NullMarked
package io.plansim.internal.engine.yql.flow;

import org.jspecify.annotations.NullMarked;

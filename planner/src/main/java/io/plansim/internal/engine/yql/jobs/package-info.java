/**
 * From pragmas to an operation's spec, and from the spec to the job and partition counts that YT's
 * controller plans.
 */
@NullMarked
package io.plansim.internal.engine.yql.jobs;

import org.jspecify.annotations.NullMarked;

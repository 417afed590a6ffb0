/**
 * What is decided as a stage starts: its partitions and tasks, and the algorithms within a task.
 */
@NullMarked
package io.plansim.internal.engine.tajo.task;

import org.jspecify.annotations.NullMarked;

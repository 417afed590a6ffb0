/** Stages: the plan cut into execution blocks, which broadcast joins merge again. */
@NullMarked
package io.plansim.internal.engine.tajo.stage;

import org.jspecify.annotations.NullMarked;

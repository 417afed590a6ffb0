/** The Calcite relations and expressions that binding builds, and its limits. */
@NullMarked
package io.plansim.internal.engine.yql.bind.relation;

import org.jspecify.annotations.NullMarked;

package io.plansim.internal.engine.yql.join;

import io.plansim.internal.engine.yql.flow.Code;
import io.plansim.internal.engine.yql.flow.Stage;

/**
 * One input of a tree, prepared.
 *
 * @param premap the code of a projection that runs inside the join's own operation
 * @param mayBeSorted false where its rows come out of joins of its own, and are not sorted anew
 */
public record JoinInput(Stage stage, Code premap, boolean mayBeSorted) {}

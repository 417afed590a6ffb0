package io.plansim.internal.engine.yql.join;

import io.plansim.internal.engine.yql.flow.FieldLists;
import io.plansim.internal.engine.yql.logical.Field;
import io.plansim.internal.engine.yql.logical.JoinTree;
import java.util.List;

/**
 * One side of a join, as far as it is known at any sizes and settings.
 *
 * @param slot its place in its tree: the inputs from left to right, then the joins bottom-up
 * @param isJoin whether it is another join of the tree, whose columns bear their aliases
 * @param cast whether a merge join needs its key in a wider type
 * @param keyMayBeNull by its type, or through a cast that fails
 */
record Operand(
    int slot,
    String name,
    List<Field> columns,
    KeyColumns keys,
    boolean any,
    boolean isJoin,
    boolean cast,
    boolean keyMayBeNull,
    boolean hasContainers) {

  static Operand of(int slot, String name, JoinTree part, KeyColumns keys, KeyColumns otherKeys) {
    return new Operand(
        slot,
        name,
        part.columns(),
        keys,
        part instanceof JoinTree.Input input && input.any(),
        part instanceof JoinTree.Pair,
        KeyTypes.isCast(keys, otherKeys),
        keys.nullable() || KeyTypes.castCanFail(keys, otherKeys),
        part.columns().stream().anyMatch(FieldLists::isContainer));
  }
}

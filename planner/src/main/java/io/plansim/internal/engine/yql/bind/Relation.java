package io.plansim.internal.engine.yql.bind;

import java.util.List;
import org.apache.calcite.rel.RelNode;

/** A relational expression with one slot for each of its fields. */
record Relation(RelNode rel, List<Slot> slots) {
  List<Slot> visible() {
    return slots.stream().filter(slot -> !slot.hidden()).toList();
  }
}

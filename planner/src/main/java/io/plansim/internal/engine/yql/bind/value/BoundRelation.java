package io.plansim.internal.engine.yql.bind.value;

import java.util.List;
import org.apache.calcite.rel.RelNode;

/** A relational expression with one slot for each of its fields. */
public record BoundRelation(RelNode rel, List<Slot> slots) {
  public List<Slot> visible() {
    return slots.stream().filter(slot -> !slot.hidden()).toList();
  }
}

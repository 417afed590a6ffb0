package io.plansim.internal.engine.yql.bind.query;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.ColumnType.Kind;
import io.plansim.internal.engine.yql.bind.expression.Site;
import io.plansim.internal.engine.yql.bind.expression.TermBinder;
import io.plansim.internal.engine.yql.bind.relation.BindingState;
import io.plansim.internal.engine.yql.bind.relation.RelOperator;
import io.plansim.internal.engine.yql.bind.relation.Relations;
import io.plansim.internal.engine.yql.bind.relation.Relations.Computed;
import io.plansim.internal.engine.yql.bind.value.BoundRelation;
import io.plansim.internal.engine.yql.bind.value.Slot;
import io.plansim.internal.engine.yql.bind.value.Type;
import io.plansim.internal.engine.yql.bind.value.Value;
import io.plansim.internal.engine.yql.syntax.From;
import io.plansim.internal.engine.yql.syntax.Term;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;

/** FLATTEN BY and FLATTEN COLUMNS. */
final class Flattening {
  private final BindingState binding;
  private final TermBinder terms;

  Flattening(TermBinder terms) {
    this.binding = terms.binding();
    this.terms = terms;
  }

  BoundRelation apply(BoundRelation input, From.Flatten flatten, Site site) {
    Position position = flatten.position();
    if (flatten.items().isEmpty()) {
      return columns(input, position);
    }
    Relations.Builder builder = binding.relations().over(input, position);
    List<RexNode> containers = new ArrayList<>();
    List<Slot> all = new ArrayList<>(input.slots());
    boolean multiplies = false;
    for (Term.Item item : flatten.items()) {
      Value.Scalar container = terms.scalar(item.value(), site);
      String name = item.name().isEmpty() ? Term.nameOf(item.value()) : item.name();
      if (name.isEmpty()) {
        throw new InputException(
            item.value().position(), "a flattened expression needs AS and a name");
      }
      Type type = container.type();
      // A catalog may call a list a string, so only OPTIONAL or a fixed-width type rules one out.
      boolean optional =
          flatten.mode().equals("OPTIONAL")
              || (flatten.mode().isEmpty() && type.base().isFixedWidth());
      multiplies |= !optional;
      containers.add(builder.place(container));
      all.add(
          binding.newSlot(name, optional ? type.nullableIf(false) : type.item(), false, position));
    }
    BoundRelation flattened = builder.build(new RelOperator.Flatten(containers, multiplies), all);
    Map<String, Slot> lastOfEachName = new LinkedHashMap<>();
    all.forEach(slot -> lastOfEachName.put(slot.name(), slot));
    return binding.relations().keep(flattened, List.copyOf(lastOfEachName.values()), position);
  }

  /** Each member of a struct becomes a column. */
  private BoundRelation columns(BoundRelation input, Position position) {
    Map<String, Computed> columns = new LinkedHashMap<>();
    for (Slot slot : input.visible()) {
      Value whole = binding.scalars().ref(slot);
      List<ColumnType.Member> members = slot.type().base().members();
      if (slot.type().is(Kind.STRUCT) && !members.isEmpty()) {
        for (ColumnType.Member member : members) {
          Value value = terms.operators().member(whole, Value.of(member.name()), position);
          columns.put(
              member.name(), binding.relations().computed(member.name(), value, false, position));
        }
        continue;
      }
      columns.put(slot.name(), binding.relations().kept(slot));
      if (slot.type().is(Kind.STRUCT) || slot.type().is(Kind.ANY)) {
        Computed earlier = columns.get(Slot.UNKNOWN_COLUMNS);
        List<Value> structs = earlier == null ? List.of(whole) : List.of(earlier.value(), whole);
        Value rest = binding.scalars().function("FlattenMembers", Type.UNKNOWN, structs, position);
        columns.put(
            Slot.UNKNOWN_COLUMNS,
            binding.relations().computed(Slot.UNKNOWN_COLUMNS, rest, false, position));
      }
    }
    return binding.relations().project(input, List.copyOf(columns.values()), position);
  }
}

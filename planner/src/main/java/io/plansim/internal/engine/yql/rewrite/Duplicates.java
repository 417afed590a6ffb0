package io.plansim.internal.engine.yql.rewrite;

import com.google.common.collect.Sets;
import io.plansim.internal.engine.yql.bind.relation.BoundScript;
import io.plansim.internal.engine.yql.bind.relation.RelOperator;
import io.plansim.internal.engine.yql.bind.relation.YqlRel;
import io.plansim.internal.engine.yql.bind.value.Slot;
import io.plansim.internal.engine.yql.logical.TablePath;
import io.plansim.internal.input.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;

/**
 * Finds the text of a template, action or loop that comes out the same each time it is bound. The
 * engine merges equal expressions, and so computes that once. Text that is written twice does not
 * count: the engine gives its aggregates and windows other column names.
 */
final class Duplicates {
  private record Key(Position place, Object work, List<RelNode> inputs, List<?> columns) {}

  private final BoundScript script;
  private final Map<Key, RelNode> firstByKey = new HashMap<>();
  private final IdentityHashMap<RelNode, RelNode> firsts = new IdentityHashMap<>();

  /** Those with more than row-by-row work at or below them, which each reader could do itself. */
  private final Set<RelNode> shuffling = Sets.newIdentityHashSet();

  Duplicates(BoundScript script) {
    this.script = script;
  }

  /** The relation whose result serves for this one; mostly itself. */
  RelNode original(RelNode rel) {
    RelNode first = first(rel);
    return shuffling.contains(first) && isResult(rel) ? first : rel;
  }

  private RelNode first(RelNode rel) {
    RelNode known = firsts.get(rel);
    if (known != null) {
      return known;
    }
    List<RelNode> inputs = new ArrayList<>();
    for (RelNode input : rel.getInputs()) {
      inputs.add(first(input));
    }
    BoundScript.Note note = script.notes().apply(rel);
    List<?> columns = note.slots().stream().map(slot -> List.of(slot.name(), slot.type())).toList();
    Key key = new Key(note.label().position(), work(rel), inputs, columns);
    RelNode first = firstByKey.computeIfAbsent(key, any -> rel);
    if (shuffles(rel) || inputs.stream().anyMatch(shuffling::contains)) {
      shuffling.add(first);
    }
    firsts.put(rel, first);
    return first;
  }

  private static Object work(RelNode rel) {
    if (rel instanceof LogicalFilter filter) {
      return filter.getCondition();
    }
    if (rel instanceof LogicalProject project) {
      return project.getProjects();
    }
    RelOperator operator = ((YqlRel) rel).operator();
    if (!(operator instanceof RelOperator.Scan scan)) {
      return operator;
    }
    // The bounds of a selector by key are not kept, so such a read equals no other.
    return scan.tables().stream().anyMatch(TablePath::keyRanged)
        ? rel
        : scan.tables().stream()
            .map(path -> List.of(path.cluster(), path.table().name(), path.rowRanges()))
            .toList();
  }

  private static boolean shuffles(RelNode rel) {
    return rel instanceof YqlRel own
        && (own.operator() instanceof RelOperator.Aggregate
            || own.operator() instanceof RelOperator.Join
            || own.operator() instanceof RelOperator.Window
            || own.operator() instanceof RelOperator.Sort
            || own.operator() instanceof RelOperator.Reduce);
  }

  /** Whether it can stand as a table, rather than being a stage on the way through a SELECT. */
  private boolean isResult(RelNode rel) {
    if (!(rel instanceof YqlRel own)) {
      return rel instanceof LogicalProject
          && script.notes().apply(rel).slots().stream().noneMatch(Slot::hidden);
    }
    return own.operator() instanceof RelOperator.Aggregate
        || own.operator() instanceof RelOperator.Take
        || own.operator() instanceof RelOperator.Reduce;
  }
}

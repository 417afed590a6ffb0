package io.plansim.internal.engine.clickhouse.order;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.Project;
import io.plansim.internal.sql.SqlErrors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inputs and conditions of joins that are reordered together. Sets of inputs are bit masks. */
final class JoinGraph {

  /**
   * One conjunct.
   *
   * @param needs the inputs that must be joined before it applies
   * @param keys the two sides of an equality; else empty
   */
  record Edge(Expr term, long needs, List<Key> keys, Position at) {
    boolean appliesTo(long inputs) {
      return (needs & ~inputs) == 0;
    }
  }

  /**
   * One side of an equality: the inputs that it reads, and the column whose statistics count, or
   * -1.
   */
  record Key(long inputs, int column) {}

  private final BitSet renamed = new BitSet();

  final List<LogicalNode> inputs = new ArrayList<>();
  final List<Edge> edges = new ArrayList<>();

  /**
   * The partners of each input that an outer join fills in. It joins alone, once they are there.
   */
  private final Map<Long, Long> filledInputs = new HashMap<>();

  /** The conjuncts of inner joins that touch no filled input. */
  final List<Expr> innerTerms = new ArrayList<>();

  private final Map<Integer, Long> inputOfColumn = new HashMap<>();

  /** The columns that select lists between the joins compute. */
  private final Map<Integer, Expr> computed = new HashMap<>();

  long add(LogicalNode input) {
    long bit = 1L << inputs.size();
    inputs.add(input);
    input.columns().forEach(id -> inputOfColumn.put(id, bit));
    return bit;
  }

  void hoist(Project list) {
    for (Output output : list.outputs()) {
      if (!output.isPassedOn()) {
        computed.put(output.id(), spelledOut(output.expr(), list.position()));
      }
    }
  }

  /**
   * Above a subquery whose joins have been taken in, the engine finds no statistics under its
   * names.
   */
  void rename(BitSet columns) {
    renamed.or(columns);
    computed.forEach((id, value) -> renamed.or(columns.get(id) ? value.columns() : new BitSet()));
  }

  private Key keyOf(Expr side) {
    return new Key(
        inputsOf(side),
        side instanceof ColumnRef column && !renamed.get(column.id()) ? column.id() : -1);
  }

  void connect(Join join, long left, long right) {
    long filled = join.kind() == JoinKind.LEFT ? right : join.kind() == JoinKind.RIGHT ? left : 0;
    Expr condition = spelledOut(join.condition(), join.position());
    for (Expr term : condition.conjuncts()) {
      long read = inputsOf(term);
      List<Key> keys =
          term instanceof Call call && call.op().isEquality()
              ? call.args().stream().map(this::keyOf).toList()
              : List.of();
      edges.add(
          new Edge(
              term,
              filled == 0 && read == 0 ? left | right : read | filled,
              keys,
              join.position()));
      if (filled == 0 && filledInputs.keySet().stream().noneMatch(input -> (input & read) != 0)) {
        innerTerms.add(term);
      }
    }
    if (filled != 0) {
      filledInputs.put(filled, inputsOf(condition) & ~filled);
    }
  }

  /** Null if an outer join forbids the pair. */
  @Nullable JoinKind kindOf(long left, long right) {

    Long ofLeft = filledInputs.get(left);
    Long ofRight = filledInputs.get(right);
    if (ofLeft != null) {
      return ofRight == null && (ofLeft & ~right) == 0 ? JoinKind.RIGHT : null;
    }
    return ofRight == null ? JoinKind.INNER : (ofRight & ~left) == 0 ? JoinKind.LEFT : null;
  }

  long inputsOf(Expr expr) {
    return expr.columns().stream().mapToLong(this::inputOf).reduce(0, (a, b) -> a | b);
  }

  long inputOf(int column) {
    return inputOfColumn.getOrDefault(column, 0L);
  }

  /** The ordered joins, under a select list that computes what the hoisted ones did. */
  LogicalNode withColumnsOf(Join written, LogicalNode ordered) {
    if (computed.isEmpty()) {
      return ordered;
    }
    List<Output> outputs =
        written.columns().stream()
            .distinct()
            .map(id -> new Output(id, computed.getOrDefault(id, new ColumnRef(id))))
            .toList();
    return new Project(ordered, outputs, written.position());
  }

  private Expr spelledOut(Expr expr, Position at) {
    Expr spelled = expr.inlined(computed);
    if (spelled == null) {
      throw SqlErrors.notModelled(at, "joins over so many nested computed columns");
    }
    return spelled;
  }
}
